import { join } from 'node:path';
import { type Environment, homeDir } from '../../platform/environment';
import { asRecord, type DataRecord, tryJsonRecord } from '../../text/data';
import type { ContextUse, HookDialect, HookEvent } from './event';
import { anyUnfinished, momentOf, numberAt, recentRows, stringAt, toolCall } from './payload';

const MOMENTS = {
  sessionStart: 'start',
  userPromptSubmitted: 'prompt',
  preToolUse: 'before-tool',
  postToolUse: 'after-tool',
  postToolUseFailure: 'after-tool',
  preCompact: 'compaction',
  agentStop: 'stop',
  statusLine: 'status',
} as const;

const TOOLS = {
  shells: ['bash', 'powershell'],
  editors: ['create', 'edit'],
  path: ['path'],
  added: ['file_text', 'new_str'],
};

/** Copilot CLI begins to compact, in the background, at this share of what a prompt may hold. */
const COMPACTION_SHARE = 0.8;

/** A subagent has a session id of its own, but its events are in its parent's file. */
function transcriptOf(payload: DataRecord, session: string, env: Environment): string {
  const home = env.COPILOT_HOME || join(homeDir(env), '.copilot');
  const owner = stringAt(payload, 'parentAgentId') ?? session;
  return stringAt(payload, 'transcriptPath') ?? join(home, 'session-state', owner, 'events.jsonl');
}

function contextOf({ transcript, agent }: HookEvent): ContextUse | undefined {
  for (const row of recentRows(transcript, ['"session.usage_record"', '"session.compaction_complete"'])) {
    if (row.agentId !== agent?.id) continue;
    if (row.type === 'session.compaction_complete') return undefined;
    const { usage } = asRecord(row.data);
    const [input, output = 0, most] = ['inputTokens', 'outputTokens', 'maxPromptTokens'].map((key) =>
      numberAt(usage, key),
    );
    if (input && most) return { used: input + output, limit: most * COMPACTION_SHARE };
  }
  return undefined;
}

function shownContext({ context_window: window }: DataRecord): ContextUse | undefined {
  const [used, size] = [numberAt(window, 'current_context_tokens'), numberAt(window, 'context_window_size')];
  return used && size ? { used, limit: size * COMPACTION_SHARE } : undefined;
}

function failureOf(payload: DataRecord, { tool }: HookEvent): string | undefined {
  const said = stringAt(payload, 'toolResult', 'textResultForLlm') ?? '';
  const ending = tool?.command ? /<[^<\n]*exit code ([1-9]\d*)>\s*$/.exec(said.slice(-200)) : null;
  return ending ? `Exit code ${ending[1]}\n${said.slice(0, -ending[0].length)}` : stringAt(payload, 'error');
}

function* agentMarks({ transcript }: HookEvent): Generator<{ id: string | undefined; isStart: boolean }> {
  const types = ['subagent.started', 'subagent.completed', 'subagent.failed'];
  for (const row of recentRows(transcript, types))
    if (types.includes(stringAt(row, 'type') ?? ''))
      yield { id: stringAt(row, 'data', 'toolCallId'), isStart: row.type === 'subagent.started' };
}

export const dialect: HookDialect = {
  read(payload, eventName, env) {
    const moment = momentOf(MOMENTS, eventName);
    const session = stringAt(payload, 'sessionId') ?? stringAt(payload, 'session_id');
    const dir = stringAt(payload, 'cwd') ?? stringAt(payload, 'workspace', 'current_dir');
    if (!moment || !session || !dir) return undefined;
    const agentId = stringAt(payload, 'agentId');
    const args = tryJsonRecord(stringAt(payload, 'toolArgs') ?? '') ?? payload.toolArgs;
    const event: HookEvent = {
      // `agentStop` also fires for a subagent.
      moment: moment === 'stop' && agentId ? 'agent-stop' : moment,
      session,
      dir,
      transcript: transcriptOf(payload, session, env),
      agent: agentId ? { id: agentId, name: stringAt(payload, 'agentType') } : undefined,
      tool: toolCall(stringAt(payload, 'toolName'), args, TOOLS),
      wasResumed: payload.stop_hook_active === true,
      status: { model: stringAt(payload, 'model', 'display_name') ?? stringAt(payload, 'model', 'id') },
    };
    return {
      ...event,
      failure: () => failureOf(payload, event),
      context: () => (moment === 'status' ? shownContext(payload) : contextOf(event)),
      hasRunningAgents: () => anyUnfinished(agentMarks(event)),
    };
  },
  write({ kind, text }) {
    if (kind === 'deny') return { permissionDecision: 'deny', permissionDecisionReason: text };
    if (kind === 'resume') return { decision: 'block', reason: text };
    return kind === 'note' ? { additionalContext: text } : undefined;
  },
  deafAt: ['before-tool', 'compaction'],
  hasLateRecords: true,
  projectFiles: (projectDir) => [join(projectDir, '.github/hooks/pan-wizard.json')],
};
