import { PanError } from '../../error';
import { dailySessionId, openSessionId, readEvents, sessionIds } from '../../planning/traces';
import type { Tree } from '../../planning/tree';
import { timestamp } from '../../platform/clock';
import { asText, parseTypedValue } from '../../text/data';
import { oneLine } from '../../text/lines';
import { aligned, counted } from '../../text/wording';
import { integer, optional, phaseId, text, withDefault } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { redact } from '../repo/redaction';
import { logTrace, traceEvent } from './traces/log';
import { countedSession, endSession, openSession, requireSession, saveSession } from './traces/sessions';

/** Where an event would go now, if that session has begun. */
function currentSessionId(tree: Tree): string | undefined {
  return openSessionId(tree) ?? sessionIds(tree).find((id) => id === dailySessionId(timestamp()));
}

function requireCurrent(tree: Tree): string {
  const id = currentSessionId(tree);
  if (id) return id;
  throw new PanError('no_active_session', 'No trace session is open.', {
    remedy: 'Open one with "pan-tools optimize trace init".',
  });
}

const init = defineVerb({
  name: 'optimize trace init',
  summary: 'Open a trace session, or go on with the open one if it is for the same work',
  effect: 'write',
  flags: {
    description: optional(text('What the session is for')),
    command: optional(text('The command that it covers')),
    phase: optional(phaseId('The phase that its events belong to')),
  },
  examples: ['optimize trace init --command exec-phase --phase 2'],
  run({ description, command, phase }, { tree, env }) {
    const purpose = {
      description: description && redact(description, env),
      command: command && redact(command, env),
      phase,
    };
    const { id, reused, ended = null } = openSession(tree, purpose);
    return { session_id: id, reused, ended };
  },
  raw: ({ session_id }) => session_id,
});

const current = defineVerb({
  name: 'optimize trace current',
  summary: 'Name the trace session that takes events now',
  effect: 'read',
  examples: ['optimize trace current'],
  run(_, { tree }) {
    const id = currentSessionId(tree);
    return { session_id: id ?? null, active: id !== undefined };
  },
  raw: ({ session_id }) => session_id ?? '',
});

const log = defineVerb({
  name: 'optimize trace log',
  summary: "Add an event to the open trace session, or else to the day's",
  effect: 'write',
  flags: {
    type: text('The kind of event, such as error, gap, decision or correction'),
    description: text('What happened'),
    agent: optional(text('Who it happened to')),
    category: optional(text('A finer kind, such as tool_error')),
    impact: withDefault(text('How much it mattered: trivial, minor, major or critical'), 'minor'),
    context: optional(text('Details: JSON, or else plain text')),
    phase: optional(phaseId("Its phase, if not the session's or the current one")),
    correction: optional(text('What put it right')),
    tokensWasted: optional(integer('The tokens that it cost')),
  },
  examples: [
    "optimize trace log --type gap --description 'The plan names no migration' --agent pan-executor",
  ],
  orchestrate({ context, tokensWasted, ...told }, { tree, env, dryRun }) {
    const happening = { ...told, context: context && parseTypedValue(context), tokens_wasted: tokensWasted };
    const event = (dryRun ? traceEvent : logTrace)(tree, happening, env);
    return { logged: !dryRun, session: event.session, event };
  },
  raw: ({ session }) => session,
});

const end = defineVerb({
  name: 'optimize trace end',
  summary: 'Close the open trace session, and store its counts',
  effect: 'write',
  examples: ['optimize trace end'],
  run: (_, { tree }) => endSession(tree, requireCurrent(tree)),
  raw: ({ session_id, event_count }) => `${session_id}: ${counted(event_count, 'event')}`,
});

const reconcile = defineVerb({
  name: 'optimize trace reconcile',
  summary: "Count a trace session's events again and store the counts, without closing it",
  effect: 'write',
  flags: { session: optional(text('This session instead of the open one')) },
  examples: ['optimize trace reconcile'],
  run: ({ session }, { tree }) => saveSession(tree, requireSession(tree, session ?? requireCurrent(tree))),
  raw: ({ session_id, event_count }) => `${session_id}: ${counted(event_count, 'event')}`,
});

const list = defineVerb({
  name: 'optimize trace list',
  summary: 'List the trace sessions, newest first',
  effect: 'read',
  examples: ['optimize trace list'],
  run(_, { tree }) {
    const sessions = sessionIds(tree)
      .map((id) => countedSession(tree, id))
      .sort((a, b) => ((asText(a.started_at) ?? '') > (asText(b.started_at) ?? '') ? -1 : 1));
    return { sessions, count: sessions.length };
  },
  raw: ({ sessions }) =>
    aligned(
      sessions.map(({ session_id, event_count, description, command }) => [
        session_id,
        counted(event_count, 'event'),
        oneLine(asText(description ?? command) ?? ''),
      ]),
    ) || 'No trace sessions.',
});

const show = defineVerb({
  name: 'optimize trace show',
  summary: 'Show a trace session with its events',
  effect: 'read',
  flags: { session: optional(text('This session instead of the open one')) },
  examples: ['optimize trace show --session sess_auto_20270301'],
  run({ session }, { tree }) {
    const found = requireSession(tree, session ?? requireCurrent(tree));
    return { ...found, events: readEvents(tree, found.session_id).events };
  },
  raw: ({ events }) =>
    aligned(
      events.map(({ ts, type, agent, description }) =>
        [ts, type, agent, description].map((cell) => oneLine(asText(cell) ?? '-')),
      ),
    ) || 'No events.',
});

export const verbs = [init, current, log, end, reconcile, list, show];
