import { join } from 'node:path';
import { type Environment, homeDir } from '../../platform/environment';
import { textOfFile } from '../../platform/files';
import { asRecord, type DataRecord } from '../../text/data';
import type { ContextUse, HookDialect, HookEvent } from './event';
import {
  anyUnfinished,
  commonFields,
  commonReply,
  momentOf,
  numberAt,
  recentRows,
  stringAt,
} from './payload';

const MOMENTS = {
  SessionStart: 'start',
  PreToolUse: 'before-tool',
  PostToolUse: 'after-tool',
  SubagentStop: 'agent-stop',
  Stop: 'stop',
} as const;

const TOOLS = { shells: ['Bash'], editors: [], path: [], added: [] };

/** Codex compacts at 90% of the model's window, and reports 95% of it as the window. */
const COMPACTION_SHARE = 90 / 95;
/** One key does not repay loading a TOML parser on every tool call. */
const CHOSEN_LIMIT = /^model_auto_compact_token_limit\s*=\s*([\d_]+)/m;

function contextOf({ transcript, dir }: HookEvent, env: Environment): ContextUse | undefined {
  let used: number | undefined;
  let window: number | undefined;
  for (const { type, payload } of recentRows(transcript, [
    '"token_usage_record"',
    '"model_context_window"',
  ])) {
    if (type === 'token_usage_record') used ??= numberAt(payload, 'usage', 'total_tokens');
    window ??= numberAt(payload, 'info', 'model_context_window') ?? numberAt(payload, 'model_context_window');
    if (!used || !window) continue;
    const chosen = [join(dir, '.codex'), env.CODEX_HOME || join(homeDir(env), '.codex')]
      .map((folder) =>
        Number(CHOSEN_LIMIT.exec(textOfFile(join(folder, 'config.toml')))?.[1]?.replaceAll('_', '')),
      )
      .find(Boolean);
    return { used, limit: Math.min(chosen ?? Infinity, window * COMPACTION_SHARE) };
  }
  return undefined;
}

/** The payload holds a command's output but not how it ended. The transcript does. */
function failureOf(payload: DataRecord, { transcript }: HookEvent): string | undefined {
  const output = stringAt(payload, 'tool_response') ?? '';
  if (payload.tool_name === 'apply_patch') return /^Exit code: [1-9]/.test(output) ? output : undefined;
  for (const row of recentRows(transcript, ['"CommandExecution"'])) {
    const { id, exit_code: code } = asRecord(asRecord(row.payload).item);
    if (id === payload.tool_use_id)
      return typeof code === 'number' && code !== 0 ? `Exit code ${code}\n${output}` : undefined;
  }
  return undefined;
}

function* agentMarks({ transcript }: HookEvent): Generator<{ id: string | undefined; isStart: boolean }> {
  for (const { payload } of recentRows(transcript, ['"SubAgentActivity"'])) {
    const { item } = asRecord(payload);
    if (stringAt(item, 'type') === 'SubAgentActivity')
      yield { id: stringAt(item, 'agent_thread_id'), isStart: stringAt(item, 'kind') === 'started' };
  }
}

export const dialect: HookDialect = {
  read(payload, eventName, env) {
    const event = commonFields(payload, momentOf(MOMENTS, eventName), TOOLS);
    return (
      event && {
        ...event,
        failure: () => failureOf(payload, event),
        context: () => contextOf(event, env),
        hasRunningAgents: () => anyUnfinished(agentMarks(event)),
      }
    );
  },
  write: commonReply,
  deafAt: [],
  projectFiles: (projectDir) => [join(projectDir, '.codex/hooks.json')],
};
