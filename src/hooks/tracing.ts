import { type Happening, logTrace } from '../features/telemetry/traces/log';
import type { DataRecord } from '../text/data';
import type { ProjectCall } from './hook';
import { treeOf } from './project';

/** Logs an event under the agent, host and session that the hook was called for. */
export function trace(
  call: ProjectCall,
  happening: Omit<Happening, 'context'> & { readonly context: DataRecord },
): void {
  const { event, host, env } = call;
  const agent = event.agent ? event.agent.name : 'main';
  const context = { ...happening.context, host, host_session: event.session };
  logTrace(treeOf(call), { ...happening, agent, context }, env);
}
