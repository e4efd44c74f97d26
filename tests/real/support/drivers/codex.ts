import { shellWord } from '../../../../src/text/shell-words';
import { tomlValue } from '../../../../src/text/toml-render';
import { type Driver, jsonLines, linesMatching, MADE_UP_KEY } from '../driver';

const YIELD = { yield_time_ms: 30_000 };

function overrides(modelUrl: string) {
  const scripted = {
    name: 'scripted',
    base_url: `${modelUrl}/v1`,
    env_key: 'SCRIPTED_KEY',
    wire_api: 'responses',
    request_max_retries: 0,
    stream_max_retries: 0,
  };
  const settings = {
    model_provider: 'scripted',
    'model_providers.scripted': scripted,
    approval_policy: 'never',
    'analytics.enabled': false,
    // A login shell would put the machine's own programs back on the PATH.
    allow_login_shell: false,
  };
  return Object.entries(settings).map(([key, value]) => `--config=${key}=${tomlValue(value)}`);
}

/** It always runs in Codex's default sandbox, where .git is read-only. */
export const codex: Driver = {
  env: () => ({ SCRIPTED_KEY: MADE_UP_KEY }),
  args: ({ command, words, modelUrl }) => [
    'exec',
    '--json',
    '--trust',
    '--sandbox=workspace-write',
    ...overrides(modelUrl),
    command ? `$pan-${command} ${words}`.trim() : words,
  ],
  shell: (cmd) => ({ name: 'exec_command', input: { cmd, ...YIELD } }),
  shellResult(text) {
    const [, header = '', output = text] = /^([^]*?)^Output:\n?([^]*)$/m.exec(text) ?? [];
    const session = /running with session ID (\d+)/.exec(header)?.[1];
    const poll = session
      ? { name: 'write_stdin', input: { session_id: Number(session), ...YIELD } }
      : undefined;
    return { output, ok: /exited with code 0\b/.test(header), poll };
  },
  read: (file) => codex.shell(`cat ${shellWord(file)}`),
  write(file, text) {
    const added = text.replace(/\n$/, '').replace(/^/gm, '+');
    return [
      { name: 'apply_patch', input: `*** Begin Patch\n*** Add File: ${file}\n${added}\n*** End Patch` },
    ];
  },
  spawn: ({ agent, prompt, model }, serial) => ({
    namespace: 'collaboration',
    name: 'spawn_agent',
    input: { agent_type: agent, task_name: `child_${serial}`, message: prompt, model, fork_turns: 'none' },
  }),
  wait: { namespace: 'collaboration', name: 'wait_agent', input: { timeout_ms: 10_000 } },
  complaints: ({ stdout, stderr }) => [
    ...linesMatching(stderr, /ERROR|^Error/),
    ...jsonLines(stdout).flatMap(({ item }) => (item?.type === 'error' ? item.message : [])),
  ],
};
