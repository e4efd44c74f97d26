// How much ceremony a piece of work gets. It is lean only if its own words leave a planner nothing to decide.
import { readConfig, setting } from '../../../planning/config';
import { findPhaseFile } from '../../../planning/phase-folders';
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import { type Phase, phaseDetails } from '../../../planning/phases';
import { requirementParts } from '../../../planning/requirement-lines';
import { findRequirement, readRequirements } from '../../../planning/requirements';
import { readPhaseOption } from '../../../planning/roadmap/phase-edit';
import { readRoadmap } from '../../../planning/roadmap/roadmap';
import type { Tree } from '../../../planning/tree';
import { counted } from '../../../text/wording';
import type { ReadContext } from '../../../verb/context';
import { checkCriteria, vagueWordIn } from '../../evidence/requirements/criteria';
import { detectSuites } from '../../evidence/testing/detect';
import { namedFiles, namesAnArtifact, openEndedWordIn, riskyWordIn } from './wording';

export interface Sizing {
  readonly path: 'lean' | 'full';
  /** `full` if a setting or a flag decided, and the work itself was not looked at. */
  readonly mode: 'sized' | 'full';
  readonly reasons: readonly string[];
}

/** A lean phase has at most this many plans of `workflow.lean_max_requirements` each. */
const MAX_LEAN_PLANS = 3;

/** `flag` is the one with which the user asked for the full path, if they did. */
function forced(
  tree: Tree,
  flag: string | undefined,
  profile: string,
  ...further: (string | false | undefined)[]
): Sizing | undefined {
  const reasons = [
    flag && `${flag} was given.`,
    setting(tree, 'workflow.ceremony') === 'full' && 'workflow.ceremony is "full".',
    profile === 'quality' && 'The model profile is "quality".',
    ...further,
  ].flatMap((reason) => reason || []);
  return reasons.length > 0 ? { path: 'full', mode: 'full', reasons } : undefined;
}

function sized(objections: readonly (string | false | undefined)[], otherwise: string): Sizing {
  const reasons = objections.flatMap((reason) => reason || []);
  return reasons.length > 0
    ? { path: 'full', mode: 'sized', reasons }
    : { path: 'lean', mode: 'sized', reasons: [otherwise] };
}

function wordingObjection(subject: string, text: string): string | undefined {
  const [risky, open] = [riskyWordIn(text), openEndedWordIn(text)];
  if (risky) return `${subject} says "${risky}", where a mistake is costly.`;
  return open && `${subject} says "${open}", which leaves the design open.`;
}

function requirementObjection(tree: Tree, id: string): string | undefined {
  const document = readRequirements(tree);
  const requirement = findRequirement(document, id);
  if (!document || !requirement?.item) return `${id} is not defined in the requirements.`;
  const { criteria, errors } = checkCriteria(document, requirement);
  const vague = vagueWordIn(requirement.text);
  const isPrecise =
    criteria.length + requirementParts(document, requirement).criteria.length > 0 ||
    namesAnArtifact(requirement.text);
  return (
    errors[0] ??
    wordingObjection(id, requirement.text) ??
    (vague && `${id} says "${vague}", which no test can check.`) ??
    (isPrecise ? undefined : `${id} has no acceptance criterion, and names no file, command or function.`)
  );
}

export function sizePhase(
  { tree, project }: ReadContext,
  phase: Phase,
  flag?: string,
  profile = setting(tree, 'model_profile'),
): Sizing {
  const [roadmap, section] = [readRoadmap(tree), phase.inRoadmap?.section];
  const decided = forced(
    tree,
    flag,
    profile,
    roadmap &&
      section &&
      readPhaseOption(roadmap, section, 'ceremony') === 'full' &&
      'The roadmap gives it the full ceremony.',
    ...(['workflow.research', 'workflow.nyquist_validation'] as const).map(
      (key) => setting(tree, key) && `${key} is on.`,
    ),
  );
  if (decided) return decided;
  const ids = phaseRequirementIds(tree, phase);
  const most = MAX_LEAN_PLANS * setting(tree, 'workflow.lean_max_requirements');
  const objections = [
    ids.length === 0 && 'It has no requirements to make tasks from.',
    ids.length > most && `It has ${ids.length} requirements, and a lean phase has at most ${most}.`,
    ...['design', 'research'].map(
      (kind) =>
        findPhaseFile(tree, phase.folder, kind) && `It has a ${kind} document for a planner to work from.`,
    ),
    wordingObjection('Its goal', phaseDetails(tree, phase).goal ?? phase.name),
    ...ids.map((id) => requirementObjection(tree, id)),
  ];
  // Looking for the tests reads the project's folders, so it comes last.
  const lacksTests = !objections.some(Boolean) && detectSuites(project, readConfig(tree)).length === 0;
  return sized(
    [...objections, lacksTests && 'The project has no test command yet, so a planner has to set one up.'],
    `Its ${counted(ids.length, 'requirement')} can be tested as written.`,
  );
}

export function sizeTask(tree: Tree, description: string, flag?: string): Sizing {
  const most = setting(tree, 'workflow.lean_max_requirements');
  const parts = description
    .split(/(?<=[.;!?])\s+|\n\s*(?:[-*]|\d+[.)])\s/)
    .filter((part) => part.trim()).length;
  const files = namedFiles(description).length;
  const objections = [
    wordingObjection('It', description),
    parts > most && `It has ${parts} parts, and a lean task has at most ${most}.`,
    files > most && `It names ${files} files, and a lean task has at most ${most}.`,
  ];
  return (
    forced(tree, flag, setting(tree, 'model_profile')) ??
    sized(objections, 'It is one small change, and touches nothing risky.')
  );
}
