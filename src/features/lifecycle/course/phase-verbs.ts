import { PanError, UsageError } from '../../../error';
import { leadingPhaseId, type PhaseId } from '../../../planning/phase-id';
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import { findPhase, type Phase, phaseDetails, requirePhase } from '../../../planning/phases';
import { requirementKey } from '../../../planning/requirement-ids';
import {
  criteriaEdit,
  phaseFieldEdit,
  phaseOptionEdits,
  renameEdits,
} from '../../../planning/roadmap/phase-edit';
import { requireRoadmap, type Roadmap, type RoadmapPhase } from '../../../planning/roadmap/roadmap';
import type { PhaseSection } from '../../../planning/roadmap/sections';
import { editState, withField, withPhase } from '../../../planning/state/edit';
import { readPosition, readState } from '../../../planning/state/state';
import { phaseTotals } from '../../../planning/state/totals';
import type { EditableTree, Tree } from '../../../planning/tree';
import type { Edit } from '../../../text/edits';
import { choice, many, optional, phaseId, text, toggle } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { assign, requireRequirement, withdraw } from './assign';
import { describeOutdated, type Outdated, outdate, refuseClosed } from './outdate';

const listed = (typed: string): string[] =>
  typed.split(/[\s,]+/).filter((word) => word && !/^(?:none|nothing|phases?|and)$/i.test(word));

/** Applies edits that are made for a fresh reading, and says whether they changed anything. */
function change(
  tree: EditableTree,
  id: PhaseId,
  edits: (roadmap: Roadmap, section: PhaseSection, phase: RoadmapPhase) => Edit[],
): boolean {
  const [roadmap, { inRoadmap, number }] = [requireRoadmap(tree), requirePhase(tree, id)];
  if (!inRoadmap?.section) {
    throw new PanError(
      'phase_has_no_section',
      `Phase ${number} has no section of its own in ${roadmap.path}.`,
      {
        remedy: `Give it a heading such as "### Phase ${number}: Name", and run this again.`,
      },
    );
  }
  tree.edit(roadmap, edits(roadmap, inRoadmap.section, inRoadmap));
  return requireRoadmap(tree).source !== roadmap.source;
}

function dependencyText(tree: Tree, phase: Phase, typed: string): string {
  const others = listed(typed).map((word) => {
    const id = leadingPhaseId(word);
    if (!id)
      throw new UsageError(
        `--depends-on cannot be "${typed}".`,
        'Give phase numbers such as 1,2, or "none".',
      );
    return requirePhase(tree, id);
  });
  const reached = new Set(others.map(({ id }) => id));
  for (const id of reached) {
    const other = findPhase(tree, id);
    for (const next of other ? phaseDetails(tree, other).dependsOn : []) reached.add(next);
  }
  if (reached.has(phase.id)) {
    throw new PanError(
      'dependency_cycle',
      `Phase ${phase.number} would wait for itself, so it could never begin.`,
      {
        remedy: 'Leave out the phase that depends on this one, or change that one first.',
      },
    );
  }
  return (
    [
      ...new Set(others.map(({ number }) => `${phase.inRoadmap?.section?.phase.word ?? 'Phase'} ${number}`)),
    ].join(', ') || 'Nothing'
  );
}

function setRequirements(tree: EditableTree, phase: Phase, typed: string): Outdated[] {
  const wanted = listed(typed).map((id) => requireRequirement(tree, id).id);
  const present = phaseRequirementIds(tree, refuseClosed(phase));
  const lacking = (ids: string[], among: string[]): string[] =>
    ids.filter((id) => !among.map(requirementKey).includes(requirementKey(id)));
  return [
    ...lacking(present, wanted).flatMap((id) => withdraw(tree, id, phase.id)),
    ...lacking(wanted, present).flatMap((id) => assign(tree, id, phase.id)),
  ];
}

function renameInState(tree: EditableTree, id: PhaseId): void {
  const [state, { number, name }] = [readState(tree), requirePhase(tree, id)];
  if (!state || leadingPhaseId(readPosition(state).phase ?? '') !== id) return;
  editState(
    tree,
    ...withPhase(number, name, phaseTotals(tree)),
    withField('current focus', `Phase ${number}: ${name}`),
  );
}

const editPhase = defineVerb({
  name: 'roadmap edit-phase',
  summary: 'Change what the roadmap says of a phase, and mark the plans and verification that this outdates',
  effect: 'write',
  args: { phase: phaseId('The phase') },
  flags: {
    name: optional(text('Its new name; its folder keeps the old one')),
    goal: optional(text('Its new goal')),
    criteria: optional(many(text('Its success criteria, each in quotes, in place of those it has'))),
    addCriterion: optional(text('One more success criterion')),
    requirements: optional(text('All the requirements that it is to deliver, or "none"')),
    dependsOn: optional(text('All the phases that it waits for, or "none"')),
    tier: optional(choice('The tier of model for its agents', ['reasoning', 'mid', 'fast', 'default'])),
    ceremony: optional(
      choice('"full" gives it a planner and a checker even if it is small', ['full', 'sized']),
    ),
    wordingOnly: toggle('The goal and criteria mean the same, so nothing is outdated'),
  },
  examples: [
    "roadmap edit-phase 3 --goal 'A member can renew a loan online'",
    'roadmap edit-phase 3 --depends-on 1,2 --tier mid',
  ],
  run({ phase: id, wordingOnly, ...flags }, { tree }) {
    const { name, goal, addCriterion, requirements, dependsOn, tier, ceremony } = flags;
    if (Object.values(flags).every((value) => value === undefined))
      throw new UsageError('Nothing is to be changed.', 'Give a flag such as --goal; --help lists them.');
    const phase = requirePhase(tree, id);
    const { successCriteria: before } = phaseDetails(tree, phase);
    const kept = flags.criteria ?? (addCriterion ? before : undefined);
    const criteria = kept && [...new Set([...kept, ...(addCriterion ? [addCriterion] : [])])];
    const delivered = (): string => phaseRequirementIds(tree, requirePhase(tree, id)).join();
    const deliveredBefore = delivered();
    const outdated = requirements ? setRequirements(tree, phase, requirements) : [];
    const changed = {
      name: name && change(tree, id, (_roadmap, _section, listing) => renameEdits(listing, name)),
      goal: goal && change(tree, id, (roadmap, section) => [phaseFieldEdit(roadmap, section, 'Goal', goal)]),
      criteria:
        criteria && change(tree, id, (roadmap, section) => [criteriaEdit(roadmap, section, criteria)]),
      requirements: delivered() !== deliveredBefore,
      depends_on:
        dependsOn &&
        change(tree, id, (roadmap, section) => [
          phaseFieldEdit(roadmap, section, 'Depends on', dependencyText(tree, phase, dependsOn)),
        ]),
      tier:
        tier &&
        change(tree, id, (roadmap, section) =>
          phaseOptionEdits(roadmap, section, 'model_tier', tier === 'default' ? undefined : tier),
        ),
      ceremony:
        ceremony &&
        change(tree, id, (roadmap, section) =>
          phaseOptionEdits(roadmap, section, 'ceremony', ceremony === 'full' ? ceremony : undefined),
        ),
    };
    if (changed.name) renameInState(tree, id);
    for (const part of ['goal', 'criteria'] as const)
      if (changed[part] && !wordingOnly)
        outdated.push(...outdate(tree, refuseClosed(phase).id, `the phase's ${part} changed`));
    return {
      updated: true,
      phase: phase.number,
      changed: Object.entries(changed).flatMap(([part, differs]) => (differs ? part : [])),
      criteria_removed: before.filter((criterion) => criteria && !criteria.includes(criterion)),
      ...describeOutdated(outdated),
    };
  },
  raw: ({ changed }) => changed.join(' '),
});

export const verbs = [editPhase];
