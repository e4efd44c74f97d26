import { PanError } from '../../error';
import {
  createSession,
  debugFolder,
  type DebugSession,
  fileSession,
  readSessions,
  requireSession,
  updateSession,
} from '../../planning/debug-session';
import { timestamp } from '../../platform/clock';
import { oneLine } from '../../text/lines';
import { aligned } from '../../text/wording';
import type { OutsideContext } from '../../verb/context';
import { integer, optional, text, withDefault, words } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { commitBookkeeping } from '../repo/bookkeeping';
import { reproduce, type Reproduction, timeoutFlag } from './debug/reproduction';
import { caseLine, similarCases } from './debug/similar';

const args = { slug: text('The session, by the name of its file') };

const start = defineVerb({
  name: 'debug start',
  summary: 'Open a debug session with what is known of the bug',
  effect: 'write',
  tree: 'created',
  args: { trigger: words("The bug, in the user's own words") },
  flags: {
    expected: optional(text('What should happen')),
    actual: optional(text('What happens')),
    errors: optional(text('The messages that it gives')),
    reproduction: optional(text('The steps that lead to it')),
    started: optional(text('When it began')),
  },
  examples: ['debug start "A returned book still shows as away" --expected "It shows as on the shelf"'],
  run({ trigger, ...symptoms }, { tree }) {
    const { slug, path } = createSession(tree, trigger, symptoms, timestamp());
    return { created: true, slug, path };
  },
  raw: ({ slug }) => slug,
});

const list = defineVerb({
  name: 'debug list',
  summary: 'List the debug sessions that are still open',
  effect: 'read',
  tree: 'optional',
  examples: ['debug list --raw'],
  run(_, { tree }) {
    const sessions = readSessions(tree)
      .filter(({ isResolved }) => !isResolved)
      .map(({ slug, path, status, trigger, nextAction }) => ({
        slug,
        path,
        status,
        trigger,
        next_action: nextAction ?? null,
      }));
    return { sessions, count: sessions.length };
  },
  raw: ({ sessions }) =>
    aligned(sessions.map(({ slug, status, trigger }) => [slug, status, trigger])) ||
    'No debug session is open.',
});

async function runReproduction(
  context: OutsideContext,
  session: DebugSession,
  seconds: number,
  command = session.command,
): Promise<Reproduction> {
  if (!command) {
    throw new PanError('no_reproduction', `${session.path} has no command that reproduces the bug.`, {
      remedy: `Run "pan-tools debug repro ${session.slug} --command" with one that fails while the bug is there. If no command can show it, have the user check the fix, and resolve the session with --confirmed "what they saw".`,
    });
  }
  const failedOn = command === session.command ? session.failedOn : undefined;
  const { reproduction, code } = await reproduce(context, command, failedOn, seconds);
  if (reproduction.state === 'reproduced' && !session.isResolved) {
    const keys = { repro_command: command, repro_failed_on: code, updated: timestamp() };
    context.transact((tree) => updateSession(tree, requireSession(tree, session.slug), keys));
  }
  return reproduction;
}

const repro = defineVerb({
  name: 'debug repro',
  summary:
    "Run a session's reproduction in a shell; it counts as fixed only if it failed before and passes on changed code",
  effect: 'external',
  args,
  flags: {
    command: optional(text('A command that fails while the bug is there; it is kept for later runs')),
    timeout: timeoutFlag,
  },
  examples: [
    'debug repro returned-book --command "node --test test/return.test.js"',
    'debug repro returned-book --gate',
  ],
  async orchestrate({ slug, command, timeout }, context) {
    const session = requireSession(context.tree, slug);
    return { slug: session.slug, ...(await runReproduction(context, session, timeout, command)) };
  },
  raw: ({ state }) => state,
  passes: ({ state }) => state === 'fixed',
});

const resolve = defineVerb({
  name: 'debug resolve',
  summary:
    'Close a debug session if its reproduction, run in a shell, shows the bug fixed; file it and commit it',
  effect: 'external',
  args,
  flags: {
    confirmed: optional(text('In place of the reproduction: what the user checked or decided')),
    timeout: timeoutFlag,
  },
  examples: ['debug resolve returned-book'],
  async orchestrate({ slug, confirmed, timeout }, context) {
    const session = requireSession(context.tree, slug);
    if (!session.rootCause && !confirmed) {
      throw new PanError('no_root_cause', `${session.path} does not say what caused the bug.`, {
        remedy: 'Fill in "root_cause:" and "fix:" under "## Resolution", for whoever meets it again.',
      });
    }
    const shown = confirmed ? undefined : await runReproduction(context, session, timeout);
    if (shown && shown.state !== 'fixed' && !context.dryRun) {
      throw new PanError('not_fixed', `The reproduction does not show the bug fixed. ${shown.message}`, {
        remedy:
          'Go on with the session. If the fix lies outside the code, have the user check it, and add --confirmed "what they saw".',
        data: { state: shown.state, exit: shown.exit, output: shown.output },
      });
    }
    const evidence = confirmed
      ? `The user: ${oneLine(confirmed)}`
      : 'The reproduction failed before the fix and passes after it';
    const path = context.transact((tree) => {
      const current = requireSession(tree, slug);
      updateSession(tree, current, { status: 'resolved', closed_on: evidence, updated: timestamp() });
      return fileSession(tree, current);
    });
    const commit = commitBookkeeping(context, `docs: resolve the debug session ${session.slug}`, [
      debugFolder(context.tree),
    ]);
    return { resolved: true, slug: session.slug, path, evidence, ...commit };
  },
  raw: ({ path }) => path,
});

const similar = defineVerb({
  name: 'debug similar',
  summary: 'Find resolved debug sessions whose bug looked like this one',
  effect: 'read',
  args: { symptom: words('What goes wrong, with any error message') },
  flags: { limit: withDefault(integer('How many to list at most', 1), 3) },
  examples: ['debug similar "a returned book shows as away"'],
  run({ symptom, limit }, { tree }) {
    const matches = similarCases(readSessions(tree), symptom, limit);
    return { symptom, matches, count: matches.length };
  },
  raw: ({ matches }) => matches.map(caseLine).join('\n') || 'No resolved session looks like it.',
});

export const verbs = [start, list, repro, resolve, similar];
