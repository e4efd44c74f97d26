import { dirname, join } from 'node:path';
import { shellWord } from '../../../../src/text/shell-words';
import { type Driver, linesMatching, MADE_UP_KEY } from '../driver';

export const copilot: Driver = {
  env: (modelUrl) => ({
    COPILOT_OFFLINE: 'true',
    COPILOT_PROVIDER_BASE_URL: `${modelUrl}/v1`,
    COPILOT_PROVIDER_API_KEY: MADE_UP_KEY,
    COPILOT_MODEL: 'scripted',
    // It unpacks 235 MB into its cache, so every sandbox uses the same one.
    XDG_CACHE_HOME: join(process.env.PAN_TEST_HOSTS, 'copilot', 'unpacked'),
  }),
  args: ({ command, words, logDir, asksPermission }) => [
    '-p',
    command ? `/pan-${command} ${words}`.trim() : words,
    '--trust-folder',
    `--log-dir=${logDir}`,
    ...(asksPermission ? [] : ['--yolo']),
  ],
  loadCommand: (command) => ({ name: 'skill', input: { skill: `pan-${command}` } }),
  shell: (command) => ({
    name: 'bash',
    input: { command, description: 'A scripted step', initial_wait: 120 },
  }),
  shellResult: (text) => ({
    output: text.replace(/\n?<[^<]*exit code \d+>\s*$/, ''),
    ok: /exit code 0>\s*$/.test(text),
  }),
  read: (path) => ({ name: 'view', input: { path } }),
  // `create` refuses a file that is there, and a folder that is not.
  write: (path, text, exists) => [
    copilot.shell(exists ? `rm ${shellWord(path)}` : `mkdir -p ${shellWord(dirname(path))}`),
    { name: 'create', input: { path, file_text: text } },
  ],
  spawn: ({ agent, prompt, model }, serial) => ({
    name: 'task',
    input: { agent_type: agent, name: `child-${serial}`, description: agent, prompt, model, mode: 'sync' },
  }),
  complaints: ({ log }) => linesMatching(log, /\[ERROR\].*(?:hook|agent|skill|\.json|\.md)/i),
};
