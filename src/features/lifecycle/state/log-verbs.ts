// The verbs that add to what state.md remembers.
import { editState, withListEntry, withMetricRow, withNewOrOldField } from '../../../planning/state/edit';
import { renderDecision } from '../../../planning/state/lists';
import { timestamp } from '../../../platform/clock';
import { oneLine } from '../../../text/lines';
import { integer, optional, text, withDefault } from '../../../verb/params';
import { projectPath } from '../../../verb/path-param';
import { requiredText, typedOrFromFile } from '../../../verb/text-flags';
import { defineVerb } from '../../../verb/verb';
import { resolveBlockers } from './changes';

const fromFile = optional(projectPath('Read that text from this file instead'));

const addDecision = defineVerb({
  name: 'state add-decision',
  summary: 'Record a decision that later phases should respect',
  effect: 'write',
  flags: {
    summary: optional(text('What was decided')),
    summaryFile: fromFile,
    phase: optional(text('The phase in which it was decided')),
    rationale: optional(text('Why')),
    rationaleFile: fromFile,
  },
  examples: [
    'state add-decision --phase 2 --summary "Loans last 14 days" --rationale "The committee meets fortnightly"',
  ],
  run(flags, { tree }) {
    const summary = requiredText(tree, 'summary', flags.summary, flags.summaryFile);
    const rationale = typedOrFromFile(tree, 'rationale', flags.rationale, flags.rationaleFile);
    const decision = oneLine(renderDecision({ phase: flags.phase, summary, rationale }));
    editState(tree, withListEntry('decisions', decision));
    return { added: true, decision: `- ${decision}` };
  },
  raw: () => 'true',
});

const addBlocker = defineVerb({
  name: 'state add-blocker',
  summary: 'Record something that holds the work up',
  effect: 'write',
  flags: { text: optional(text('What is in the way')), textFile: fromFile },
  examples: ['state add-blocker --text "Waiting for the API key"'],
  run(flags, { tree }) {
    const blocker = oneLine(requiredText(tree, 'text', flags.text, flags.textFile));
    editState(tree, withListEntry('blockers', blocker));
    return { added: true, blocker };
  },
  raw: () => 'true',
});

const resolveBlocker = defineVerb({
  name: 'state resolve-blocker',
  summary: 'Remove every blocker that holds a text',
  effect: 'write',
  flags: { text: text("Part of the blocker's text, in any letter case") },
  examples: ['state resolve-blocker --text "API key"'],
  run(flags, { tree }) {
    return { resolved: true, blocker: flags.text, removed: resolveBlockers(tree, flags.text) };
  },
  raw: () => 'true',
});

const recordMetric = defineVerb({
  name: 'state record-metric',
  summary: 'Record how long a plan took',
  effect: 'write',
  flags: {
    phase: text('The phase'),
    plan: text("The plan's number"),
    duration: text('Such as 12min'),
    tasks: optional(integer('How many tasks it had')),
    files: optional(integer('How many files it changed')),
  },
  examples: ['state record-metric --phase 02 --plan 01 --duration 12min --tasks 3 --files 4'],
  run(metric, { tree }) {
    editState(tree, withMetricRow(metric));
    return { recorded: true, phase: metric.phase, plan: metric.plan, duration: metric.duration };
  },
  raw: () => 'true',
});

const recordSession = defineVerb({
  name: 'state record-session',
  summary: 'Record where this session stopped',
  effect: 'write',
  flags: {
    stoppedAt: optional(text('What was done last')),
    resumeFile: withDefault(text('The file to resume from'), 'None'),
  },
  examples: ['state record-session --stopped-at "Finished plan 02-01"'],
  run({ stoppedAt, resumeFile }, { tree }) {
    const fields = Object.entries({
      'Last session': timestamp(),
      ...(stoppedAt && { 'Stopped At': stoppedAt }),
      'Resume File': resumeFile,
    });
    editState(tree, ...fields.map(([name, value]) => withNewOrOldField(name, value, 'Session Continuity')));
    return { recorded: true, updated: fields.map(([name]) => name) };
  },
  raw: () => 'true',
});

export const verbs = [addDecision, addBlocker, resolveBlocker, recordMetric, recordSession];
