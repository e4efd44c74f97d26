import { join } from 'node:path';
import { type Environment, homeDir } from '../../platform/environment';
import { textOfFile } from '../../platform/files';
import { asList, asRecord, asTexts, type DataRecord, valueAt } from '../../text/data';
import type { ContextUse, HookDialect, HookEvent, Subagent } from './event';
import { commonFields, commonReply, momentOf, numberAt, recentRows, stringAt } from './payload';

const MOMENTS = {
  SessionStart: 'start',
  BeforeAgent: 'prompt',
  BeforeTool: 'before-tool',
  AfterTool: 'after-tool',
  AfterAgent: 'stop',
} as const;

const TOOLS = {
  shells: ['run_shell_command'],
  editors: ['write_file', 'replace'],
  path: ['file_path'],
  added: ['content', 'new_string'],
  dir: 'dir_path',
};

const SPAWN = 'invoke_agent';
/** Gemini CLI compresses at a share of a window that is the same for all Gemini models. */
const WINDOW = 1_048_576;
const USUAL_THRESHOLD = 0.5;
const CHOSEN_THRESHOLD = /^[^/\n]*"compressionThreshold"\s*:\s*([\d.]+)/m;
const SINCE_COMPRESSION_BYTES = 1024 * 1024;

function lastTurn(transcript: string | undefined): DataRecord {
  for (const row of recentRows(transcript, ['"type":"gemini"'])) if (row.type === 'gemini') return row;
  return {};
}

/** No payload says who is calling. But a tool that the main conversation's last turn did not ask for is a subagent's. */
function callerOf(turn: DataRecord, tool: string): Subagent | undefined {
  const calls = asList(turn.toolCalls).map(asRecord);
  if (calls.some(({ name }) => name === tool)) return undefined;
  const running = calls.filter(({ name, result }) => name === SPAWN && !result);
  const names = new Set(running.map(({ args }) => stringAt(args, 'agent_name')));
  const id = stringAt(running[0], 'id');
  return id ? { id, name: names.size === 1 ? [...names][0] : undefined } : undefined;
}

function contextOf(turn: DataRecord, { dir }: HookEvent, env: Environment): ContextUse | undefined {
  const used = numberAt(turn, 'tokens', 'total');
  const chosen = [dir, env.GEMINI_CLI_HOME || homeDir(env)]
    .map((folder) => Number(CHOSEN_THRESHOLD.exec(textOfFile(join(folder, '.gemini', 'settings.json')))?.[1]))
    .find(Boolean);
  return used ? { used, limit: WINDOW * (chosen ?? USUAL_THRESHOLD) } : undefined;
}

function failureOf({ tool_response: response, tool_name: tool }: DataRecord): string | undefined {
  const said = stringAt(response, 'llmContent') ?? '';
  const [, output, code] =
    (tool === 'run_shell_command' && /^Output: ([^]*)\nExit Code: ([1-9]\d*)$/m.exec(said)) || [];
  return code ? `Exit code ${code}\n${output}` : stringAt(response, 'error', 'message');
}

/** `PreCompress` fires before every turn. Only the transcript tells of a real compression. */
function lastCompression(transcript: string | undefined): string | undefined {
  for (const row of recentRows(transcript, ['"removeIds"'], SINCE_COMPRESSION_BYTES)) {
    const removed = asTexts(valueAt(row, ['$patch', 'removeIds']));
    if (removed.length > 0) return removed.at(-1);
  }
  return undefined;
}

export const dialect: HookDialect = {
  read(payload, eventName, env) {
    const event = commonFields(payload, momentOf(MOMENTS, eventName), TOOLS);
    if (!event) return undefined;
    const turn = lastTurn(event.transcript);
    const agent = event.tool && callerOf(turn, event.tool.name);
    return {
      ...event,
      agent,
      failure: () => failureOf(payload),
      context: () => (agent ? undefined : contextOf(turn, event, env)),
      lastCompaction: () => (agent ? undefined : lastCompression(event.transcript)),
    };
  },
  write: (reply, eventName) =>
    reply.kind === 'deny' ? { decision: 'deny', reason: reply.text } : commonReply(reply, eventName),
  // Headless, a note at the start is put before the prompt, which then no longer counts as a command.
  deafAt: ['start', 'before-tool'],
  projectFiles: (_, launchDir) => [join(launchDir, '.gemini/settings.json')],
};
