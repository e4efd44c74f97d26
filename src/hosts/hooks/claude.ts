import { join } from 'node:path';
import { type Environment, homeDir } from '../../platform/environment';
import { textOfFile } from '../../platform/files';
import { asList, asNumber, asRecord, type Data, type DataRecord, tryJsonRecord } from '../../text/data';
import type { ContextUse, HookDialect, HookEvent } from './event';
import { commonFields, commonReply, momentOf, numberAt, recentRows, stringAt } from './payload';

const MOMENTS = {
  SessionStart: 'start',
  PreToolUse: 'before-tool',
  PostToolUse: 'after-tool',
  PostToolUseFailure: 'after-tool',
  SubagentStop: 'agent-stop',
  Stop: 'stop',
  SessionEnd: 'end',
  statusLine: 'status',
} as const;

const TOOLS = {
  shells: ['Bash', 'PowerShell'],
  editors: ['Write', 'Edit', 'MultiEdit', 'NotebookEdit'],
  path: ['file_path', 'notebook_path'],
  added: ['content', 'new_string', 'new_source'],
};

const TOKEN_KINDS = [
  'input_tokens',
  'cache_creation_input_tokens',
  'cache_read_input_tokens',
  'output_tokens',
];
/** Claude Code compacts this many tokens short of its window. */
const COMPACTION_MARGIN = 33_000;

const projectFiles = (projectDir: string, launchDir: string): string[] => [
  join(projectDir, '.claude/settings.local.json'),
  join(launchDir, '.claude/settings.json'),
];

const tokensIn = (usage: Data | undefined): number =>
  TOKEN_KINDS.reduce((sum, kind) => sum + (numberAt(usage, kind) ?? 0), 0);

/** A subagent's events name the main transcript, and its own lies below that. */
function lastRequest({ transcript, agent }: HookEvent): number | undefined {
  const file = agent
    ? transcript?.replace(/\.jsonl$/, () => `/subagents/agent-${agent.id}.jsonl`)
    : transcript;
  for (const row of recentRows(file, ['"usage"', '"compact_boundary"'])) {
    if (row.subtype === 'compact_boundary') return undefined;
    const tokens = row.type === 'assistant' ? tokensIn(asRecord(row.message).usage) : 0;
    if (tokens > 0) return tokens;
  }
  return undefined;
}

/** The user may have it compact sooner than the model needs. */
function chosenWindow(model: string, launchDir: string, env: Environment): number | undefined {
  const usersFile = join(env.CLAUDE_CONFIG_DIR || join(homeDir(env), '.claude'), 'settings.json');
  const all = [...projectFiles(launchDir, launchDir), usersFile].map((file) => {
    const text = textOfFile(file);
    return text.includes('autoCompactWindow') ? tryJsonRecord(text) : undefined;
  });
  const ofModel = all.flatMap((settings) =>
    Object.entries(asRecord(settings?.modelSettings)).flatMap(([name, own]) =>
      model.startsWith(name) ? [own] : [],
    ),
  );
  const chosen = [...ofModel, ...all]
    .map((settings) => numberAt(settings, 'autoCompactWindow'))
    .find(Boolean);
  return asNumber(env.CLAUDE_CODE_AUTO_COMPACT_WINDOW) ?? chosen;
}

function contextOf(payload: DataRecord, event: HookEvent, env: Environment): ContextUse | undefined {
  const { current_usage: current, context_window_size: size } = asRecord(payload.context_window);
  const used = event.moment === 'status' ? tokensIn(current) : lastRequest(event);
  if (!used || typeof size !== 'number') return undefined;
  const model = stringAt(payload, 'model') ?? stringAt(payload, 'model', 'id') ?? '';
  const window = Math.min(size, chosenWindow(model, event.launchDir ?? event.dir, env) ?? size);
  const percent = asNumber(env.CLAUDE_AUTOCOMPACT_PCT_OVERRIDE) ?? 100;
  return { used, limit: Math.min(window - COMPACTION_MARGIN, (window * percent) / 100) };
}

export const dialect: HookDialect = {
  read(payload, eventName, env) {
    // Copilot CLI runs Claude Code's hooks beside its own, and only its payloads carry the time.
    if ('timestamp' in payload) return undefined;
    const cwd = stringAt(payload, 'cwd') ?? stringAt(payload, 'workspace', 'current_dir');
    const common = commonFields({ ...payload, cwd }, momentOf(MOMENTS, eventName), TOOLS);
    if (!common) return undefined;
    const event = {
      ...common,
      launchDir: stringAt(payload, 'workspace', 'project_dir') ?? env.CLAUDE_PROJECT_DIR,
    };
    return {
      ...event,
      status: {
        model: stringAt(payload, 'model', 'display_name'),
        usd: numberAt(payload, 'cost', 'total_cost_usd'),
        limits: asRecord(payload.rate_limits),
      },
      failure: () => (payload.is_interrupt === true ? undefined : stringAt(payload, 'error')),
      context: () => contextOf(payload, event, env),
      // A background shell may be a server that never ends.
      hasRunningAgents: () =>
        asList(payload.background_tasks)
          .map(asRecord)
          .some(({ type, status }) => status === 'running' && type !== 'shell'),
    };
  },
  write: commonReply,
  deafAt: [],
  projectFiles,
};
