// What has to be so before work is started.
import { readConfig } from '../../../planning/config';
import { configProblems } from '../../../planning/config-problems';
import type { PhaseId } from '../../../planning/phase-id';
import { findPhase } from '../../../planning/phases';
import { listEntries } from '../../../planning/state/lists';
import { readState } from '../../../planning/state/state';
import type { Tree } from '../../../planning/tree';
import { isRepository } from '../../../platform/git';
import { counted } from '../../../text/wording';
import type { ReadContext } from '../../../verb/context';
import { workingChanges } from '../../repo/working-changes';
import { dependenciesOf } from '../roadmap/slice';

export interface Check {
  readonly name: string;
  readonly passed: boolean;
  readonly detail: string;
}

/** Passes if there is no `fault`. */
function check(name: string, fault: string | false | undefined, otherwise: string): Check {
  return { name, passed: !fault, detail: fault || otherwise };
}

export function preflightChecks(context: ReadContext, target: PhaseId | 'batch' | undefined): Check[] {
  const { tree } = context;
  const state = readState(tree);
  const blockers = state ? listEntries(state, 'blockers').map(({ text }) => text) : [];
  const wrong = configProblems(readConfig(tree)).filter(({ kind }) => kind === 'wrong_type');
  const general = [
    check(
      'state_readable',
      !state && `There is no ${tree.documentPath('state')}.`,
      'The state file can be read.',
    ),
    check(
      'no_blockers',
      blockers.length > 0 && `Open blockers: ${blockers.join('; ')}`,
      'No blocker is recorded.',
    ),
    check('config_valid', wrong.map(({ message }) => message).join(' '), 'Every setting is of its type.'),
    gitCheck(context),
  ];
  if (target === undefined) return general;
  return [...general, ...(target === 'batch' ? [batchCheck(tree)] : phaseChecks(tree, target))];
}

/** Planning files may be uncommitted by choice, and never get mixed into a task's commit. */
function gitCheck({ project, tree }: ReadContext): Check {
  if (!isRepository(project)) return check('git_clean', undefined, 'This is not a git repository.');
  const paths = workingChanges(project).flatMap(({ path }) =>
    path.startsWith(`${tree.root.treeDir}/`) ? [] : path,
  );
  const fault = `Uncommitted changes in ${counted(paths.length, 'file')}, such as ${paths[0]}.`;
  return check('git_clean', paths.length > 0 && fault, 'No code is uncommitted.');
}

function batchCheck(tree: Tree): Check {
  const batch = tree.files.list(tree.path('focus')).findLast(({ name }) => /^batch-.+\.json$/.test(name));
  return check(
    'batch_exists',
    !batch && `${tree.path('focus')} holds no batch.`,
    `The latest is ${batch?.name}.`,
  );
}

function phaseChecks(tree: Tree, id: PhaseId): Check[] {
  const phase = findPhase(tree, id);
  if (!phase) return [{ name: 'target_phase', passed: false, detail: `There is no phase ${id}.` }];
  const waitingFor = dependenciesOf(tree, phase).flatMap(({ complete, number }) => (complete ? [] : number));
  return [
    check('target_phase', phase.complete && `Phase ${id} is complete already.`, `Phase ${id} is open.`),
    check(
      'has_plans',
      phase.plans.length === 0 && `Phase ${id} has no plans.`,
      `It has ${counted(phase.plans.length, 'plan')}.`,
    ),
    check(
      'dependencies_complete',
      waitingFor.length > 0 && `Phase ${id} waits for phase ${waitingFor.join(', ')}.`,
      'Every phase that it depends on is complete.',
    ),
  ];
}
