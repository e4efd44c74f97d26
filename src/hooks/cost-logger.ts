// Brings the cost ledger up to date whenever a subagent or a turn ends.
import { logSession } from '../features/telemetry/cost/log-session';
import { nowMs, sleep } from '../platform/clock';
import { fileFacts } from '../platform/files';
import type { Hook, ProjectCall } from './hook';
import { treeOf } from './project';
import { runHook } from './run';

const FLUSH_PATIENCE_MS = 10_000;
const POLL_MS = 200;

function log(call: ProjectCall): void {
  const { session, transcript } = call.event;
  logSession(treeOf(call), call.env, { host: call.host, session, transcript });
}

export const hook: Hook = {
  name: 'cost-logger',
  inProject(call) {
    if (call.dialect.hasLateRecords) call.postpone();
    else log(call);
    return undefined;
  },
  /** Logs what there is, and again once the host has next written its transcript. */
  later(call) {
    const { transcript } = call.event;
    const size = (): number | undefined => (transcript ? fileFacts(transcript)?.size : undefined);
    const [before, deadline] = [size(), nowMs() + FLUSH_PATIENCE_MS];
    log(call);
    if (!transcript) return;
    while (size() === before && nowMs() < deadline) sleep(POLL_MS);
    sleep(POLL_MS);
    log(call);
  },
};

export const main = (): Promise<void> => runHook(hook);
