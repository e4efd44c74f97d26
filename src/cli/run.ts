import { resolve } from 'node:path';
import { UsageError } from '../error';
import { resolveRoot } from '../planning/root';
import { fileFacts } from '../platform/files';
import { registry } from '../registry';
import { asText, isRecord } from '../text/data';
import { readValues, sortWords, syntaxOf, type Words } from '../verb/command-line';
import type { Surroundings } from '../verb/context';
import { type Answer, invoke, viewOf } from '../verb/invoke';
import { findVerb, leadingWords } from '../verb/lookup';
import type { Verb } from '../verb/verb';
import type { Outcome } from './outcome';

export interface Terminal extends Omit<Surroundings, 'allVerbs'> {
  /** The width of the window, if the answer goes to one. */
  readonly columns?: () => number | undefined;
}

const MAX_LABEL = 120;

/** Runs one command line. It prints nothing and never throws. */
export async function runCommandLine(argv: readonly string[], terminal: Terminal): Promise<Outcome> {
  try {
    const { verb, rest } = findVerb(registry, withFlagsAsVerbs(argv));
    const syntax = syntaxOf(verb);
    const given = sortWords(syntax, rest);
    const dir = workingFolder(terminal.dir, given);
    const root = resolveRoot(
      { dir, env: terminal.env },
      { track: given.get('track')?.[0], planningDir: given.get('planningDir')?.[0] },
    );
    const input = readValues(syntax, given, { dir, root });
    const label = [verb.name, ...rest].join(' ').slice(0, MAX_LABEL);
    const dryRun = verb.effect !== 'read' && given.has('dryRun');
    const call = { verb, input, root, dryRun, label };
    const surroundings = { ...terminal, dir, allVerbs: () => registry.all() };
    const answer = await invoke(call, surroundings);
    const outcome = present(verb, answer, given, () => {
      const view = viewOf(call, answer, surroundings);
      if (!view) return verb.raw?.(answer.result);
      // oxlint-disable-next-line typescript/no-require-imports -- most answers are JSON
      const { showView } = require('./show-view') as typeof import('./show-view');
      return showView(view, root, terminal.columns?.(), terminal.env);
    });
    const rendered = verb.render?.(answer.result, input, { dir: root.projectDir, env: terminal.env });
    return rendered === undefined ? outcome : { ...outcome, stdout: rendered, isJson: false };
  } catch (error) {
    // oxlint-disable-next-line typescript/no-require-imports -- a call that works never needs it
    return (require('./report-failure') as typeof import('./report-failure')).reportFailure(error, argv);
  }
}

/** `--help` anywhere turns the line into a question about its verb, so it can never act. */
function withFlagsAsVerbs(argv: readonly string[]): readonly string[] {
  const flags = argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv;
  if (flags.includes('--help') || flags.includes('-h')) return ['help', ...leadingWords(argv).words];
  return argv[0] === '--version' ? ['version', '--raw'] : argv;
}

function workingFolder(startDir: string, given: Words): string {
  const dir = resolve(startDir, given.get('cwd')?.[0] ?? '.');
  if (fileFacts(dir)?.kind === 'folder') return dir;
  throw new UsageError(`There is no folder ${dir}.`, 'Give --cwd the path of the project.');
}

function present(
  verb: Verb,
  { result, diff }: Answer,
  given: Words,
  asReadable: () => string | undefined,
): Outcome {
  const gated = verb.alwaysGates ?? given.has('gate');
  const exitCode = gated && verb.passes?.(result) === false ? 1 : 0;
  const document = verb.document?.(result);
  if (document !== undefined) return { stdout: document, stderr: '', exitCode };
  const wantsText = verb.printsText ? !given.has('json') : given.has('raw');
  const data = verb.json ? verb.json(result) : (result ?? null);
  // A verb that previews without a transaction, such as `undo`, gives its own diff.
  const preview =
    diff !== undefined && isRecord(data)
      ? { ...data, dry_run: true, diff: asText(data.diff) ?? diff }
      : undefined;
  if (wantsText && given.has('dryRun') && preview?.diff)
    return { stdout: preview.diff, stderr: '', exitCode };
  const text = wantsText ? asReadable() : undefined;
  if (text !== undefined) return { stdout: text, stderr: '', exitCode };
  // A diff shows a moved file twice over, which is more than a model needs to ask the user.
  const short = given.has('short') ? verb.short?.(result) : undefined;
  const stdout = short
    ? JSON.stringify({ ...short, ...(preview && { dry_run: true }) }, unlessEmpty)
    : JSON.stringify(preview ?? data, null, 2);
  return { stdout, stderr: '', exitCode, isJson: true };
}

const unlessEmpty = (_: string, value: unknown): unknown =>
  Array.isArray(value) && value.length === 0 ? undefined : value;
