// The verbs that set state.md's fields.
import { PanError } from '../../../error';
import { planNumber } from '../../../planning/phase-folders';
import { measureProgress, progressBar } from '../../../planning/progress';
import { requireRoadmap } from '../../../planning/roadmap/roadmap';
import { editState, withActivity, withField, withPlan, withProgress } from '../../../planning/state/edit';
import { findStateField, readPosition, requireState } from '../../../planning/state/state';
import { many, text, textOrEmpty, toggle } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { fieldNotFound, setFields } from './changes';
import { writeNewState } from './new-state';

const update = defineVerb({
  name: 'state update',
  summary: 'Set one field of state.md',
  effect: 'write',
  args: { field: text("The field's label, in any letter case"), value: textOrEmpty('Its new value') },
  examples: ['state update Status "Ready to plan"'],
  run({ field, value }, { tree }) {
    const state = requireState(tree);
    if (!findStateField(state, field)) throw fieldNotFound(state, [field], { updated: false });
    editState(tree, withField(field, value));
    return { updated: true };
  },
});

const patch = defineVerb({
  name: 'state patch',
  summary: 'Set several fields of state.md: all of them, or none',
  effect: 'write',
  args: { fields: many(textOrEmpty("A flag for each field, named after the field's label")) },
  openFlags: 'fields',
  examples: ['state patch --Status "In progress" --current-plan 2'],
  run({ fields }, { tree }) {
    const pairs = fields.flatMap((name, index) =>
      index % 2 === 0 ? { name, value: fields[index + 1] ?? '' } : [],
    );
    setFields(tree, pairs);
    return { updated: pairs.map(({ name }) => name), failed: [] };
  },
  raw: () => 'true',
});

const advancePlan = defineVerb({
  name: 'state advance-plan',
  summary: "Move the position to the phase's next plan",
  effect: 'write',
  examples: ['state advance-plan'],
  run(_, { tree }) {
    const state = requireState(tree);
    const { plan = '', totalPlans } = readPosition(state);
    const previous = /^not started/i.test(plan) ? 0 : Number.parseInt(planNumber(plan) ?? '', 10);
    if (Number.isNaN(previous) || totalPlans === undefined) {
      throw new PanError(
        'position_unreadable',
        `${state.path} does not say which plan of how many is current.`,
        {
          remedy: 'Set "Current Plan" and "Total Plans in Phase" to numbers, or "Plan" to the form "2 of 4".',
          raw: 'false',
        },
      );
    }
    if (previous >= totalPlans) {
      editState(tree, withField('status', 'Ready for verification'), ...withActivity());
      return {
        advanced: false,
        reason: 'last_plan',
        current_plan: previous,
        total_plans: totalPlans,
        status: 'ready_for_verification',
      };
    }
    editState(
      tree,
      ...withPlan(previous + 1, totalPlans),
      withField('status', 'Ready to execute'),
      ...withActivity(),
    );
    return { advanced: true, previous_plan: previous, current_plan: previous + 1, total_plans: totalPlans };
  },
  raw: ({ advanced }) => String(advanced),
});

const updateProgress = defineVerb({
  name: 'state update-progress',
  summary: "Bring state.md's progress bar up to date with the disk",
  effect: 'write',
  examples: ['state update-progress'],
  run(_, { tree }) {
    const state = requireState(tree);
    if (!findStateField(state, 'progress')) throw fieldNotFound(state, ['Progress'], { updated: false });
    const { percent, completedPlans, totalPlans } = measureProgress(tree);
    editState(tree, withProgress(percent));
    return {
      updated: true,
      percent,
      completed: completedPlans,
      total: totalPlans,
      bar: progressBar(percent),
    };
  },
  raw: ({ bar }) => bar,
});

const init = defineVerb({
  name: 'state init',
  summary: 'Write state.md from the roadmap and the disk',
  effect: 'write',
  flags: { force: toggle('Replace a state.md that is there, with its decisions and blockers') },
  examples: ['state init'],
  run({ force }, { tree }) {
    const path = tree.documentPath('state');
    if (tree.has('state') && !force) {
      throw new PanError('state_exists', `${path} is there already.`, {
        remedy: 'Pass --force to replace it; "pan-tools undo" brings it back.',
      });
    }
    requireRoadmap(tree);
    return { created: true, path, current_phase: writeNewState(tree) ?? null };
  },
  raw: ({ path }) => path,
});

export const verbs = [update, patch, advancePlan, updateProgress, init];
