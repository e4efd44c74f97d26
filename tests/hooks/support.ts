// Calls hooks in this process, with payloads shaped as each real host sends them.
import { join } from 'node:path';
import { answer } from '../../src/hooks/answer';
import type { Project } from '../support/project';
import { writeFiles } from '../support/scratch';

export const TOKEN = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
export const HOOKS = [
  'statusline',
  'context-monitor',
  'check-update',
  'cost-logger',
  'trace-logger',
  'guard',
  'stop-guard',
  'state-reinject',
];
export const OVEN = [
  { name: 'Dough', plans: 1, complete: true },
  { name: 'Oven', plans: 1 },
];

const patch = (path, text) => `*** Begin Patch\n*** Add File: ${path}\n+${text}\n*** End Patch`;
const snakeCase = (cwd, transcript_path) => ({ session_id: 's1', cwd, transcript_path });
const snakeTool = (tool_name, tool_input) => ({ tool_name, tool_input });
const bash = (command) => snakeTool('Bash', { command });

export const SHAPES = {
  claude: {
    events: { start: 'SessionStart', before: 'PreToolUse', after: 'PostToolUse', stop: 'Stop' },
    common: snakeCase,
    write: (file_path, content) => snakeTool('Write', { file_path, content }),
    shell: bash,
  },
  codex: {
    events: { start: 'SessionStart', before: 'PreToolUse', after: 'PostToolUse', stop: 'Stop' },
    common: snakeCase,
    write: (path, text) => snakeTool('apply_patch', { command: patch(path, text) }),
    shell: bash,
  },
  gemini: {
    events: { start: 'SessionStart', before: 'BeforeTool', after: 'AfterTool', stop: 'AfterAgent' },
    common: snakeCase,
    write: (file_path, content) => snakeTool('write_file', { file_path, content }),
    shell: (command) => snakeTool('run_shell_command', { command }),
  },
  copilot: {
    events: { start: 'sessionStart', before: 'preToolUse', after: 'postToolUse', stop: 'agentStop' },
    common: (cwd, transcriptPath) => ({ sessionId: 's1', timestamp: 1, cwd, transcriptPath }),
    write: (path, text) => ({ toolName: 'apply_patch', toolArgs: patch(path, text) }),
    shell: (command) => ({ toolName: 'bash', toolArgs: JSON.stringify({ command }) }),
  },
  opencode: {
    events: {
      start: 'session.created',
      before: 'tool.execute.before',
      after: 'tool.execute.after',
      stop: 'session.idle',
    },
    common: (dir) => ({ session: 's1', dir }),
    write: (filePath, content) => ({ tool: 'write', args: { filePath, content } }),
    shell: (command) => ({ tool: 'bash', args: { command } }),
  },
};

export const HOSTS = Object.keys(SHAPES);

/** One conversation on `host`. An event is named by its key in `events`, or as the host names it. */
export function sessionOn(host: string, project: Project, env = {}) {
  const shape = SHAPES[host];
  const transcript = join(project.home, 's1.jsonl');
  const session = {
    ...shape,
    transcript,
    postponed: [],
    record: (rows: object[], file = 's1.jsonl') =>
      writeFiles(project.home, { [file]: rows.map((row) => `${JSON.stringify(row)}\n`).join('') }),
    payload: (more = {}) => ({ ...shape.common(project.dir, transcript), ...more }),
    /** What the hook prints. */
    fire: (hook: string, event: string, more = {}) =>
      answer(require(`../../src/hooks/${hook}`).hook, session.payload(more), {
        argv: [host, shape.events[event] ?? event],
        env: { ...project.env, ...env },
        postpone: (later) => session.postponed.push(later),
      }),
  };
  return session;
}

export function traced(project: Project) {
  return Object.entries(project.snapshot())
    .filter(([path]) => path.endsWith('trace.jsonl'))
    .flatMap(([, text]) => text.trim().split('\n'))
    .map((line) => JSON.parse(line));
}

export const claudeTurn = (input_tokens: number, id = `m${input_tokens}`) => ({
  type: 'assistant',
  timestamp: '2027-01-15T08:00:00Z',
  message: { id, role: 'assistant', model: 'claude-sonnet-5-5', usage: { input_tokens, output_tokens: 5 } },
});
