// A model's opinion of whether an experiment's goal is met. It can end a run early, and never prolong one.
import { PanError } from '../../../error';
import { askReadOnly } from '../../../hosts/ask-read-only';
import { cheaperModel } from '../../../hosts/configuration';
import { readContent } from '../../../content/library';
import { setting } from '../../../planning/config';
import { asText, valueAt } from '../../../text/data';
import { tryParse } from '../../../text/settings-syntax';
import { splitShellWords } from '../../../text/shell-words';
import { redact } from '../../repo/redaction';
import { logTrace } from '../../telemetry/traces/log';
import { haltOf } from '../autodev/presence';
import { excerpt, runForOutput } from '../autodev/programs';
import type { Run } from '../autodev/run';
import type { RunFolder } from '../autodev/run-folder';
import type { Unit } from '../autodev/state';
import { Watch } from '../autodev/watch';
import { EXPERIMENT_FORMAT } from './experiment';

export interface Check {
  /** How many sessions had ended. */
  readonly after: number;
  readonly outcome: 'done' | 'not_done' | 'timeout' | 'ambiguous' | 'unavailable';
  readonly reason: string;
}

type Opinion = Omit<Check, 'after'>;

const CHECKS = 'evaluator.json';
const MAX_AMBIGUOUS = 3;
const TRANSCRIPT_CHARS = 12_000;

export const checksOf = (folder: RunFolder): readonly Check[] =>
  folder.readJson<{ checks?: Check[] }>(CHECKS)?.checks ?? [];

function isBroken(checks: readonly Check[]): boolean {
  const ambiguous = checks.slice(-MAX_AMBIGUOUS).filter(({ outcome }) => outcome === 'ambiguous');
  return ambiguous.length === MAX_AMBIGUOUS || checks.at(-1)?.outcome === 'unavailable';
}

/** Gives the check that found the goal met, if one has. */
export async function evaluate(
  run: Run,
  goal: string,
  sessions: readonly Unit[],
): Promise<Check | undefined> {
  const { context, folder, state } = run;
  const { tree, env, notify } = context;
  const checks = checksOf(folder);
  const last = checks.at(-1);
  if (last?.outcome === 'done') return last;
  const isDue = sessions.length - (last?.after ?? 0) >= setting(tree, 'experiment.evaluator.interval');
  const isSpent =
    checks.length >= (setting(tree, 'experiment.evaluator.max_checks') ?? state.options.max_units);
  if (!isDue || isSpent || isBroken(checks) || haltOf(folder)) return undefined;

  const watch = new Watch(run, 'asking the evaluator', {
    ms: setting(tree, 'experiment.evaluator.timeout_ms'),
  });
  const opinion = await consult(run, question(goal, sessions), watch);
  if (watch.cut && watch.cut !== 'timed_out') return undefined;
  const { outcome, reason }: Opinion = watch.cut
    ? { outcome: 'timeout', reason: 'It gave no answer in time.' }
    : opinion;
  const check = { after: sessions.length, outcome, reason: redact(excerpt(reason), env) };
  folder.writeJson(CHECKS, { v: EXPERIMENT_FORMAT, checks: [...checks, check] });
  logTrace(tree, { type: 'evaluator', category: `evaluator_${outcome}`, description: check.reason }, env);
  if (isBroken([...checks, check]))
    notify(
      `The evaluator is off for the rest of this run, which its caps will end. Its last answer: ${check.reason}`,
    );
  return outcome === 'done' ? check : undefined;
}

function question(goal: string, sessions: readonly Unit[]): string {
  const transcript = sessions
    .map(({ number, detail }) => `Session ${number} ended with:\n${detail}`)
    .join('\n\n');
  const quoted = transcript.slice(-TRANSCRIPT_CHARS).replace(/^/gm, '> ');
  return `${readContent('reference', 'evaluator').trim()}\n\n# The goal\n\n${goal}\n\n# The end of the transcript\n\n${quoted}\n`;
}

async function consult(
  { context: { project, tree }, state }: Run,
  prompt: string,
  watch: Watch,
): Promise<Opinion> {
  const command = setting(tree, 'experiment.evaluator.command');
  const [host = 'claude'] = state.options.hosts;
  try {
    if (!command) {
      const limits = { timeoutMs: Infinity, shouldEnd: watch.shouldEnd };
      return opinionIn(await askReadOnly(project, host, prompt, limits, cheaperModel(host, 'fast', project)));
    }
    const { ok, stdout, stderr } = await runForOutput(
      project,
      splitShellWords(command),
      watch.shouldEnd,
      prompt,
    );
    return ok ? opinionIn(stdout) : { outcome: 'unavailable', reason: `"${command}" failed. ${stderr}` };
  } catch (error) {
    if (error instanceof PanError) return { outcome: 'unavailable', reason: error.message };
    throw error;
  }
}

/** Models put words or a fence around the object. */
function opinionIn(answer: string): Opinion {
  const verdict = tryParse('verdict.json', answer.slice(answer.indexOf('{'), answer.lastIndexOf('}') + 1));
  const done = valueAt(verdict, ['done']);
  if (typeof done !== 'boolean') return { outcome: 'ambiguous', reason: answer };
  return { outcome: done ? 'done' : 'not_done', reason: asText(valueAt(verdict, ['reason'])) ?? '' };
}
