// Gives any host one task in a fresh headless session, and says what that took and how it ended.
import { join } from 'node:path';
import { PanError } from '../../error';
import { nowMs } from '../../platform/clock';
import type { Place } from '../../platform/environment';
import { removeRecursively } from '../../platform/files';
import { withCleanUp } from '../../platform/processes/interruption';
import { findOnPath } from '../../platform/processes/search-path';
import { runStreaming } from '../../platform/processes/streamed-run';
import { makeTemporaryFolder } from '../../platform/temporary';
import { type Data, tryJson } from '../../text/data';
import { readSettings } from '../configuration';
import type { Host } from '../host';
import { forOneTask } from '../one-task';
import { classifyFailure } from './failures';
import type { HostFailure, ModelUse, Signal, Task } from './recipe';
import { HEADLESS } from './recipes';

/** What is known of a session so far. */
export interface Session {
  id?: string;
  use: readonly ModelUse[];
  /** The end of the model's last message. It proves nothing. */
  said: string;
  denied: boolean;
}

export interface HeadlessRun extends Readonly<Session> {
  /** Undefined if the host reported none, or the caller ended it. */
  readonly failure?: { readonly kind: HostFailure; readonly message: string; readonly resetsAtMs?: number };
  readonly wasEnded: boolean;
}

interface Heard extends Session, Pick<Signal, 'error' | 'resetsAtMs'> {
  lastRequest?: Signal['request'];
}

const KEPT_TEXT = 1500;
const STACK_LINE = /^\s+at .*\n/gm;

export function hostProgram({ env }: Place, host: Host): string {
  const program = findOnPath(env, host.id);
  if (program) return program;
  throw new PanError('host_not_found', `${host.title} is not installed: "${host.id}" is not on the PATH.`, {
    remedy: 'Install that host and sign in to it, or name another.',
    data: { host: host.id },
  });
}

/** `shouldEnd` is asked several times a second, and ends the host and all its processes by saying yes. */
export function runHeadless(
  place: Place,
  host: Host,
  task: Task & { readonly prompt: string },
  shouldEnd: (session: Readonly<Session>) => boolean,
): Promise<HeadlessRun> {
  const recipe = HEADLESS[host.id];
  const program = hostProgram(place, host);
  const folder = makeTemporaryFolder();
  const usageFile = join(folder, 'usage.json');
  const session = crypto.randomUUID();
  const heard: Heard = { id: recipe.takesSessionId && session, use: [], said: '', denied: false };
  let wasEnded = false;
  return withCleanUp(
    () => removeRecursively(folder),
    async () => {
      const { exit, stderr } = await runStreaming(
        { dir: place.dir, env: forOneTask({ ...place.env, ...recipe.env }) },
        [program, ...recipe.args(task, { usageFile, session }).flatMap((word) => word || [])],
        {
          input: task.prompt,
          onLine: (line) => recipe.telling.test(line) && take(heard, recipe.read(parseEvent(line)) ?? {}),
          shouldEnd: () => (wasEnded ||= shouldEnd(heard)),
        },
      );
      take(heard, { total: recipe.readUsageFile?.(readSettings(usageFile)) });
      const { id, use, said, denied, error } = heard;
      if (wasEnded || (exit === 0 && !error)) return { id, use, said, denied, wasEnded };
      const symptoms = { message: error?.message ?? '', stderr, status: error?.status, exit };
      const message =
        error?.message || stderr.replace(STACK_LINE, '').trim() || `It ended with code ${exit}.`;
      const failure = {
        kind: classifyFailure(recipe.failures, symptoms),
        message: message.slice(-KEPT_TEXT),
        resetsAtMs: heard.resetsAtMs || recipe.resetIn?.(message, nowMs()) || undefined,
      };
      return { id, use, said, denied, wasEnded, failure };
    },
  );
}

/** Hosts mix warnings into their JSON lines. */
function parseEvent(line: string): Data {
  return tryJson(line) ?? null;
}

function take(
  heard: Heard,
  { session, request, total, said, saidMore, denied, error, resetsAtMs }: Signal,
): void {
  if (request) {
    const { lastRequest: last } = heard;
    if (last && last.id !== undefined && last.id === request.id) heard.use = added(heard.use, last.use, -1);
    heard.use = added(heard.use, request.use, 1);
  }
  Object.assign(heard, {
    id: heard.id ?? session,
    use: total?.length ? total : heard.use,
    lastRequest: request ?? heard.lastRequest,
    said: ((said ?? heard.said) + (saidMore ?? '')).slice(-KEPT_TEXT),
    denied: heard.denied || denied === true,
    error: error ?? heard.error,
    resetsAtMs: resetsAtMs ?? heard.resetsAtMs,
  });
}

function added(uses: readonly ModelUse[], use: ModelUse, sign: 1 | -1): ModelUse[] {
  const before = uses.find(({ model }) => model === use.model);
  const sum = (kind: Exclude<keyof ModelUse, 'model'>): number =>
    (before?.[kind] ?? 0) + sign * (use[kind] ?? 0);
  return [
    ...uses.filter((other) => other !== before),
    {
      model: use.model,
      input: sum('input'),
      output: sum('output'),
      cacheRead: sum('cacheRead'),
      cacheWrite: sum('cacheWrite'),
      usd: sum('usd') || undefined,
    },
  ];
}
