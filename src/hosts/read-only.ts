// How each host is run headless so that it can read a project and change nothing. The prompt goes on standard input.
import { join } from 'node:path';
import { PanError } from '../error';
import type { Environment } from '../platform/environment';
import { asText, isRecord, tryJson, valueAt, withValueAt } from '../text/data';
import { tryParse } from '../text/settings-syntax';
import type { Files, HostId } from './host';

export interface ReadOnlyRun {
  /** The first word is the program. */
  readonly argv: readonly string[];
  readonly env?: Environment;
  /** To be written into the run's own folder first. */
  readonly files?: Files;
}

export interface ReadOnlyRecipe {
  /** `folder` is a temporary one, for what the host wants as a file. */
  run(folder: string, env: Environment): ReadOnlyRun;
  /** The model's last message, from what the host printed. */
  answer(stdout: string): string | undefined;
  /** Why the run failed, for a host that says so on standard output. */
  failure?(stdout: string): string | undefined;
}

/** The text at `path` of the last JSON line whose `type` is as given. */
function lastEvent(stdout: string, type: string, ...path: string[]): string | undefined {
  return stdout
    .split('\n')
    .filter((line) => line.includes(`"${type}"`))
    .map(tryJson)
    .map((event) => (valueAt(event, ['type']) === type ? asText(valueAt(event, path)) : undefined))
    .findLast(Boolean);
}

// Headless, Gemini's model can enter and leave plan mode unasked, and that approves every tool.
const GEMINI_POLICY = `[[rule]]
toolName = ["enter_plan_mode", "exit_plan_mode", "write_file", "replace", "run_shell_command", "invoke_agent"]
decision = "deny"
priority = 900

[[rule]]
toolName = "*"
mcpName = "*"
decision = "deny"
priority = 900
`;

const OPENCODE_AGENT = 'pan-read-only';

/** OpenCode's own plan agent can write through its shell, and a name that it does not know gets the writing agent. */
function opencodeConfig({ OPENCODE_CONFIG_CONTENT: users = '' }: Environment): string {
  const config = tryParse('opencode.json', users);
  if (!isRecord(config)) {
    throw new PanError('host_config_invalid', 'OPENCODE_CONFIG_CONTENT does not hold a JSON object.', {
      remedy: 'Correct that variable, or unset it.',
    });
  }
  const permission = { '*': 'deny', read: 'allow', grep: 'allow', glob: 'allow' };
  return JSON.stringify(withValueAt(config, ['agent', OPENCODE_AGENT], { mode: 'primary', permission }));
}

export const READ_ONLY: Readonly<Record<HostId, ReadOnlyRecipe>> = {
  claude: {
    run: () => ({
      argv: [
        'claude',
        '-p',
        '--output-format=json',
        '--permission-mode=dontAsk',
        '--strict-mcp-config',
        '--tools=Read,Grep,Glob',
      ],
    }),
    answer: (stdout) => lastEvent(stdout, 'result', 'result'),
    failure: (stdout) => lastEvent(stdout, 'result', 'result'),
  },
  codex: {
    // A rule that allows a command also lets it out of the sandbox.
    run: () => ({
      argv: [
        'codex',
        'exec',
        '--json',
        '--sandbox=read-only',
        '--ignore-rules',
        '--ephemeral',
        '--skip-git-repo-check',
        '-',
      ],
    }),
    answer: (stdout) => lastEvent(stdout, 'item.completed', 'item', 'text'),
    failure: (stdout) => lastEvent(stdout, 'turn.failed', 'error', 'message'),
  },
  gemini: {
    run: (folder) => ({
      argv: ['gemini', '--output-format=json', `--policy=${join(folder, 'read-only.toml')}`],
      files: { 'read-only.toml': GEMINI_POLICY },
    }),
    answer: (stdout) => asText(valueAt(tryJson(stdout), ['response'])),
  },
  opencode: {
    run: (_, env) => ({
      argv: ['opencode', 'run', `--agent=${OPENCODE_AGENT}`, '--format=json', '--title=review'],
      env: { OPENCODE_CONFIG_CONTENT: opencodeConfig(env) },
    }),
    answer: (stdout) => lastEvent(stdout, 'text', 'part', 'text'),
    failure: (stdout) => lastEvent(stdout, 'error', 'error', 'data', 'message'),
  },
  copilot: {
    run: () => ({ argv: ['copilot', '--output-format=json', '--available-tools=view,grep,glob,rg'] }),
    answer: (stdout) => lastEvent(stdout, 'assistant.message', 'data', 'content'),
    failure: (stdout) => lastEvent(stdout, 'session.error', 'data', 'message'),
  },
};
