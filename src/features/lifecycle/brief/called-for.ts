// The parts that only some projects and phases call for. Each costs nothing where it does not apply.
import { setting } from '../../../planning/config';
import { findPhaseFile } from '../../../planning/phase-folders';
import type { Phase } from '../../../planning/phases';
import { type PhasePlan, readPhasePlans } from '../../../planning/plan';
import type { Tree } from '../../../planning/tree';
import { checkDecisions } from '../../evidence/plans/decisions';
import { mapPath } from '../prepare/map';
import { staleClaims } from '../prepare/research';
import { contentPart, filePart, listPart, type Part } from './parts';

export function mapPart(tree: Tree, ...names: string[]): Part {
  const paths = names.map((name) => mapPath(tree, name)).filter((path) => tree.files.kind(path));
  return listPart(
    'The map of the code. Read these first; later work is not in them, so trust the code where they differ',
    paths.map((path) => `- ${path}`),
  );
}

export function phaseFilePart(tree: Tree, phase: Phase, kind: string, title = `The ${kind}`): Part {
  return filePart(tree, title, findPhaseFile(tree, phase.folder, kind));
}

const testMapPart = (tree: Tree, phase: Phase): Part =>
  phaseFilePart(tree, phase, 'validation', 'The tests that the phase must end up with');

const when = (isCalledFor: unknown, part: () => Part): Part[] => (isCalledFor ? [part()] : []);

export function forPlanner(tree: Tree, phase: Phase): Part[] {
  const hasDecisions = ['design', 'context'].some((kind) => findPhaseFile(tree, phase.folder, kind));
  return [
    listPart('Claims of the research that are too old to rely on unchecked', staleClaims(tree, phase)),
    testMapPart(tree, phase),
    mapPart(tree, 'architecture', 'structure', 'conventions', 'testing', 'concerns'),
    ...when(hasDecisions, () => contentPart('Handing decisions on', 'reference', 'handoff-decisions')),
  ];
}

export function forPlanChecker(tree: Tree, phase: Phase): Part[] {
  const { errors } = checkDecisions(tree, phase, readPhasePlans(tree, phase));
  return [
    phaseFilePart(tree, phase, 'design'),
    listPart(
      'Where the plans and the design disagree',
      errors.map((error) => `- ${error}`),
    ),
    testMapPart(tree, phase),
  ];
}

/** `mode` cannot turn these off: they guard what no undo reaches. */
export function safetyPart(tree: Tree): Part {
  const acts = [
    ...(setting(tree, 'safety.always_confirm_destructive') ? ['destroy data that git does not hold'] : []),
    ...(setting(tree, 'safety.always_confirm_external_services')
      ? ['spend money or change anything in an outside service']
      : []),
  ];
  return {
    title: 'Ask first',
    text: acts.length > 0 ? `Stop and ask the user before you ${acts.join(', or ')}.` : undefined,
  };
}

export function forExecutor(tree: Tree, plan: PhasePlan): Part[] {
  const map = mapPart(tree, 'conventions', 'testing');
  return [
    map,
    // Others' code, and a second attempt, are where shortcuts tempt.
    ...when(map.text || plan.closesGaps, () => contentPart('Guardrails', 'reference', 'guardrails')),
    ...when(setting(tree, 'branching_strategy') !== 'none' || !setting(tree, 'commit_docs'), () =>
      contentPart('Git in this project', 'reference', 'git-integration'),
    ),
    safetyPart(tree),
  ];
}

export function forVerifier(tree: Tree, phase: Phase): Part[] {
  const hasFailedBefore = readPhasePlans(tree, phase).some(({ closesGaps }) => closesGaps);
  return [
    testMapPart(tree, phase),
    ...when(hasFailedBefore, () =>
      contentPart('Telling real work from its look', 'reference', 'verification-patterns'),
    ),
  ];
}
