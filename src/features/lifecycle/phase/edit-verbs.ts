import { setting } from '../../../planning/config';
import { padPhase } from '../../../planning/phase-id';
import { decimalsOf } from '../../../planning/phase-numbers';
import { findPhase } from '../../../planning/phases';
import { optional, phaseId, text, toggle, words } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { appendPhase, insertPhase } from './add';
import { planRemoval } from './removal-plan';
import { applyRemoval } from './remove';

const goal = optional(text('What is true when the phase is done'));

const add = defineVerb({
  name: 'phase add',
  summary: 'Add a phase at the end of the current milestone',
  effect: 'write',
  args: { name: words("The phase's name") },
  flags: { goal },
  examples: ['phase add Delivery rounds', 'phase add Refunds --goal "A customer gets their money back"'],
  run(idea, { tree }) {
    const { id, padded, name, slug, folder, inRoadmap } = appendPhase(tree, idea);
    const milestone = inRoadmap?.milestone?.version ?? null;
    return { phase_number: Number(id), padded, name, slug, directory: folder?.path, milestone };
  },
  raw: ({ padded }) => padded,
});

const insert = defineVerb({
  name: 'phase insert',
  summary: 'Insert a decimal phase, such as 2.1, after another; no phase is renumbered',
  effect: 'write',
  args: { after: phaseId('The phase that it follows'), name: words("The new phase's name") },
  flags: { goal },
  examples: ['phase insert 2 Fix the oven timer'],
  run({ after, ...idea }, { tree }) {
    const { padded, name, slug, folder } = insertPhase(tree, after, idea);
    return { phase_number: padded, after_phase: after, name, slug, directory: folder?.path };
  },
  raw: ({ phase_number }) => phase_number,
});

const nextDecimal = defineVerb({
  name: 'phase next-decimal',
  summary: 'Print the number that a phase inserted after this one would get',
  effect: 'read',
  args: { phase: phaseId('The phase') },
  examples: ['phase next-decimal 2 --raw'],
  run({ phase }, { tree }) {
    const { existing, next } = decimalsOf(tree, phase);
    return {
      found: findPhase(tree, phase) !== undefined,
      base_phase: padPhase(phase),
      next: padPhase(next),
      existing: existing.map(padPhase),
    };
  },
  passes: ({ found }) => found,
  raw: ({ next }) => next,
});

const remove = defineVerb({
  name: 'phase remove',
  summary: 'Remove a phase, and renumber the ones after it wherever they are named',
  effect: 'destructive',
  args: { phase: phaseId('The phase to remove') },
  flags: {
    force: toggle('Remove it even if work was done in it'),
    withDecimals: toggle('Also remove the phases inserted under it, such as 3.1'),
    keepNumbers: toggle('Leave a gap instead of renumbering'),
  },
  examples: ['phase remove 3 --dry-run', 'phase remove 3 --with-decimals'],
  run: ({ phase, ...options }, { tree }) => ({
    ...applyRemoval(tree, planRemoval(tree, phase, options)),
    ask_first: setting(tree, 'safety.always_confirm_destructive'),
  }),
  short: (removal) => removal,
});

export const verbs = [add, insert, remove, nextDecimal];
