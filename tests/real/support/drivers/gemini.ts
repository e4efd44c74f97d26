import { basename, join } from 'node:path';
import { listFolder, readText } from '../../../../src/platform/files';
import { sha256 } from '../../../../src/platform/hash';
import { setJsonValue } from '../../../../src/text/jsonc-edit';
import { type Driver, linesMatching, MADE_UP_KEY } from '../driver';

const SIGNED_IN = {
  security: { auth: { selectedType: 'gemini-api-key' } },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
};

/** What Gemini stores when the user says yes to each of the project's agents. */
function approvals(project: string) {
  const folder = join(project, '.gemini', 'agents');
  const hashes = listFolder(folder).map(({ name }) => [
    basename(name, '.md'),
    sha256(readText(join(folder, name))),
  ]);
  return JSON.stringify({ [project]: Object.fromEntries(hashes) });
}

export const gemini: Driver = {
  userFiles: ({ project, home }) => ({
    '.gemini/acknowledgments/agents.json': approvals(project),
    '.gemini/settings.json': Object.entries(SIGNED_IN).reduce(
      (text, [key, value]) => setJsonValue(text, [key], value),
      readText(join(home, '.gemini', 'settings.json')) ?? '{}',
    ),
  }),
  env: (modelUrl) => ({
    GOOGLE_GEMINI_BASE_URL: modelUrl,
    GEMINI_API_KEY: MADE_UP_KEY,
    GEMINI_MODEL: 'gemini-2.5-pro',
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
    GEMINI_CLI_NO_RELAUNCH: 'true',
  }),
  args: ({ command, words, asksPermission }) => [
    '-p',
    command ? `/pan:${command} ${words}`.trim() : words,
    ...(asksPermission ? [] : ['--yolo']),
  ],
  shell: (command) => ({ name: 'run_shell_command', input: { command } }),
  shellResult(text) {
    const output = /Output: ([^]*?)(?:\nExit Code: \d+)?\nProcess Group PGID/.exec(text)?.[1];
    return { output: output ?? text, ok: output !== undefined && !/^Exit Code: [1-9]/m.test(text) };
  },
  read: (file) => ({ name: 'read_file', input: { file_path: file } }),
  write: (file, content) => [{ name: 'write_file', input: { file_path: file, content } }],
  spawn: ({ agent, prompt }) => ({ name: 'invoke_agent', input: { agent_name: agent, prompt } }),
  finish: (result, { tools }) =>
    tools.includes('complete_task') ? { name: 'complete_task', input: { result } } : undefined,
  complaints: ({ stderr }) => linesMatching(stderr, /error|invalid|failed|conflict/i, /executing tool/),
};
