import { readContent } from '../../../content/library';
import { spell } from '../../../content/spelling';
import { UsageError } from '../../../error';
import { closest, didYouMean } from '../../../text/suggest';
import { choice, many, optional, text } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { engineCall } from '../next/move';
import { quickBrief } from '../quick/briefs';
import { approvedNotesPart } from './approved-notes';
import { integrationChecker } from './auditor';
import { executor } from './executors';
import { planChecker, reviewer, verifier } from './judges';
import { type Briefing, MAX_PRINT_BYTES, renderBrief } from './parts';
import { planner, roadmapper } from './planners';
import { PREPARERS } from './preparers';
import { SPECIALISTS } from './specialists';

const BRIEFINGS = new Map<string, Briefing>(
  Object.entries({
    roadmapper,
    planner,
    'plan-checker': planChecker,
    executor,
    reviewer,
    verifier,
    'integration-checker': integrationChecker,
    ...PREPARERS,
    ...SPECIALISTS,
  }),
);

const brief = defineVerb({
  name: 'brief',
  summary: 'Print everything that an agent needs for one piece of work',
  effect: 'read',
  args: {
    agent: text(`One of: ${[...BRIEFINGS.keys()].join(', ')}`),
    target: optional(text('The phase or plan that it works on')),
  },
  examples: ['brief planner 2', 'brief executor 02-01'],
  printsText: true,
  run({ agent, target }, context) {
    const role = agent.replace(/^pan-/, '');
    const briefing = BRIEFINGS.get(role);
    if (!briefing) {
      const suggestion = closest(role, BRIEFINGS.keys());
      throw new UsageError(
        `There is no brief for "${agent}".${didYouMean(suggestion, '"')}`,
        `Name one of: ${[...BRIEFINGS.keys()].join(', ')}.`,
      );
    }
    const { title, parts } = quickBrief(context, role, target) ?? briefing(context, target);
    const onThisTree =
      context.tree.root.source === 'default'
        ? undefined
        : `Make every engine call like this one: \`${engineCall(context, 'progress')}\`.`;
    const { text: content, leftOut } = renderBrief({
      title,
      parts: [{ title: 'The planning tree', text: onThisTree }, approvedNotesPart(context, target), ...parts],
    });
    return { agent: `pan-${role}`, target: target ?? null, content, left_out: leftOut };
  },
  raw: ({ content }) => content,
});

const show = defineVerb({
  name: 'show',
  summary: "Print one of PAN's workflows, references or templates",
  effect: 'read',
  tree: 'optional',
  args: {
    kind: choice('What to print', ['workflow', 'reference', 'template']),
    names: many(text('Its name; several may be given')),
  },
  examples: ['show reference checkpoints', 'show template project requirements'],
  printsText: true,
  run({ kind, names }) {
    const label = (name: string): string => (names.length > 1 ? `===== ${kind}: ${name} =====\n` : '');
    const content = names.map((name) => label(name) + spell(readContent(kind, name))).join('\n');
    if (Buffer.byteLength(content) <= MAX_PRINT_BYTES) return { kind, names, content };
    throw new UsageError(
      'Those are too long to print together, and the host would cut them.',
      'Ask for fewer at a time.',
    );
  },
  raw: ({ content }) => content,
});

export const verbs = [brief, show];
