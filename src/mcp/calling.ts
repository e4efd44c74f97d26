// Runs the verb behind a tool or a resource. The answer is the JSON that the command line prints.
import { isAbsolute, join, resolve } from 'node:path';
import { explain } from '../cli/failure';
import { spell } from '../content/spelling';
import { UsageError } from '../error';
import { resolveRoot } from '../planning/root';
import { nodeRuntime, type Place } from '../platform/environment';
import { fileFacts } from '../platform/files';
import { launcherHome } from '../platform/installed';
import { runUntilAborted } from '../platform/processes/abortable-run';
import { registry } from '../registry';
import type { Data, DataRecord } from '../text/data';
import { readValues, syntaxOf, type Words } from '../verb/command-line';
import { invoke } from '../verb/invoke';
import { answerIn } from '../verb/printed-answer';
import { flagName } from '../verb/signature';
import type { Verb } from '../verb/verb';
import { choiceIn, verbOf, wordsOf } from './declarations';
import type { Offer, Tool } from './surface';

export interface Answer {
  readonly text: string;
  readonly failed: boolean;
  /** What the command line would print beside the answer. */
  readonly notes: readonly string[];
}

function folderFor(cwd: Data | undefined, place: Place): string {
  const dir = cwd || resolve(place.dir, place.env.PAN_PROJECT_ROOT ?? '.');
  if (typeof dir === 'string' && isAbsolute(dir) && !dir.includes('\0') && fileFacts(dir)?.kind === 'folder')
    return dir;
  throw new UsageError(
    `${JSON.stringify(dir)} is not the absolute path of a folder.`,
    cwd
      ? "Give `cwd` the project's absolute path, or leave it out."
      : "Correct PAN_PROJECT_ROOT in the server's registration.",
  );
}

function failure(error: unknown): Answer {
  const { code, message, details } = explain(error);
  const text = JSON.stringify({ error: code, message, remedy: spell(details.remedy), ...details.data });
  return { text, failed: true, notes: [] };
}

async function runHere(verb: Verb, words: Words, { dir, env }: Place): Promise<Answer> {
  const root = resolveRoot({ dir, env });
  const notes: string[] = [];
  const { result } = await invoke(
    { verb, input: readValues(syntaxOf(verb), words, { dir, root }), root, dryRun: false, label: verb.name },
    {
      dir,
      env,
      notify: (note) => notes.push(note),
      showProgress: () => undefined,
      readInput: () => '',
      allVerbs: () => registry.all(),
    },
  );
  return { text: JSON.stringify(verb.json ? verb.json(result) : (result ?? null)), failed: false, notes };
}

/** In a process of its own, slow work holds up no other request, and can be cancelled. */
async function runApart(verb: Verb, words: Words, place: Place, signal: AbortSignal): Promise<Answer> {
  const flags = [...words]
    .filter(([key]) => verb.flags?.[key])
    .flatMap(([key, values]) =>
      values.length > 0 ? values.map((value) => `${flagName(key)}=${value}`) : flagName(key),
    );
  const args = Object.keys(verb.args ?? {}).flatMap((key) => words.get(key) ?? []);
  const engine = join(launcherHome(), 'bin', 'pan-tools.cjs');
  const line = [
    engine,
    ...verb.name.split(' '),
    ...(verb.printsText ? ['--json'] : []),
    ...flags,
    '--',
    ...args,
  ];
  const { succeeded, stdout, stderr } = await runUntilAborted(place, nodeRuntime().path, line, signal);
  const text = answerIn(stdout);
  return { text: text || stderr, failed: !succeeded, notes: text && stderr ? [stderr.trim()] : [] };
}

export async function callTool(
  tool: Tool,
  given: DataRecord,
  place: Place,
  signal: AbortSignal,
): Promise<Answer> {
  try {
    const [offer, own] = choiceIn(tool, given);
    const [verb, words] = [verbOf(offer), wordsOf(offer, own)];
    const at = { dir: folderFor(given.cwd, place), env: place.env };
    const isSlow = 'orchestrate' in verb && typeof offer.verb === 'string';
    return await (isSlow ? runApart(verb, words, at, signal) : runHere(verb, words, at));
  } catch (error) {
    return failure(error);
  }
}

/** A resource can be read in any folder: a missing or damaged plan is described, with its remedy. */
export async function readResource(offer: Offer, place: Place): Promise<string> {
  try {
    return (await runHere(verbOf(offer), new Map(), { dir: folderFor(undefined, place), env: place.env }))
      .text;
  } catch (error) {
    if (explain(error).code === 'internal_error') throw error;
    return failure(error).text;
  }
}
