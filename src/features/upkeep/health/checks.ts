// Every code of `validate health` that the files alone decide, in the order in which they are repaired.
import { requirementDrift, roadmapDrift } from '../../../planning/flaws/drift';
import {
  flattenedMustHaves,
  repeatedReleases,
  todosWithStrayDate,
  uncountedTasks,
} from '../../../planning/flaws/file-residue';
import { missingProgressTable, shiftedCells, wrongYears } from '../../../planning/flaws/roadmap-residue';
import { stackedFrontmatter, strayMetricRows, strayYet } from '../../../planning/flaws/state-residue';
import type { Tree } from '../../../planning/tree';
import * as config from './config-checks';
import { phasesInPlay } from './damage';
import * as documents from './document-checks';
import type { Finding, Level } from './finding';
import * as phases from './phase-checks';

export interface Check {
  readonly code: string;
  readonly level: Level;
  readonly find: (tree: Tree) => readonly Finding[];
}

const check = (code: string, level: Level, find: Check['find']): Check => ({ code, level, find });

export const CHECKS: readonly Check[] = [
  check('E005', 'error', config.corruptConfig),
  check('W003', 'warning', config.missingConfig),
  check('W004', 'warning', config.badProfile),
  check('CONFIG_VALUE', 'warning', config.badSettings),
  check('I006', 'info', config.unknownSettings),
  check('E002', 'error', documents.missingProject),
  check('W001', 'warning', documents.missingProjectSections),
  check('E003', 'error', documents.missingRoadmap),
  check('ROADMAP_EMPTY', 'warning', documents.roadmapWithoutPhases),
  check('PHASE_NUMBER_REPEATED', 'warning', phases.repeatedNumbers),
  check('QUICK_NUMBER_REPEATED', 'warning', phases.repeatedQuickNumbers),
  check('ROADMAP_SHIFTED_CELLS', 'warning', shiftedCells),
  check('ROADMAP_WRONG_YEAR', 'warning', wrongYears),
  check('ROADMAP_NO_TABLE', 'info', missingProgressTable),
  check('STATE_ROADMAP_DRIFT', 'warning', roadmapDrift),
  check('STATE_REQ_DRIFT', 'warning', requirementDrift),
  check('E004', 'error', documents.missingState),
  check('STATE_NOT_MARKDOWN', 'warning', documents.stateInJson),
  check('STATE_STACKED_FRONTMATTER', 'warning', stackedFrontmatter),
  check('STATE_SKELETON', 'warning', documents.skeletonState),
  check('STATE_STRAY_METRICS', 'warning', strayMetricRows),
  check('STATE_STRAY_TEXT', 'warning', strayYet),
  check('W002', 'warning', phases.absentCurrentPhase),
  check('W005', 'warning', phases.badFolderNames),
  check('W006', 'warning', phases.reachedWithoutFolder),
  check('W007', 'warning', phases.foldersNotInRoadmap),
  check('VERIFICATION_GATE_MISSING', 'warning', phases.unverifiedPhases),
  check('PLAN_FLATTENED', 'warning', (tree) => flattenedMustHaves(tree, phasesInPlay(tree))),
  check('TODO_STRAY_DATE', 'warning', todosWithStrayDate),
  check('MILESTONE_REPEATED', 'warning', repeatedReleases),
  check('MILESTONE_NO_TASKS', 'info', uncountedTasks),
  check('I001', 'info', phases.plansWithoutSummary),
  check('I002', 'info', phases.unplannedPhases),
  check('I003', 'info', documents.phaselessProject),
  check('I004', 'info', documents.sharedTree),
  check('NOT_ADOPTED', 'info', documents.signedByGsd),
];
