import { join } from 'node:path';
import { type Driver, linesMatching, MADE_UP_KEY } from '../driver';

export const claude: Driver = {
  userFiles: ({ project }) => ({
    '.claude.json': JSON.stringify({
      hasCompletedOnboarding: true,
      projects: { [project]: { hasTrustDialogAccepted: true } },
    }),
  }),
  env: (modelUrl) => ({
    ANTHROPIC_BASE_URL: modelUrl,
    ANTHROPIC_API_KEY: MADE_UP_KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_MAX_RETRIES: '0',
  }),
  args: ({ command, words, logDir, asksPermission }) => [
    '-p',
    command ? `/pan:${command} ${words}`.trim() : words,
    `--debug-file=${join(logDir, 'claude.log')}`,
    '--permission-mode=acceptEdits',
    ...(asksPermission ? [] : ['--allowedTools=Bash']),
  ],
  shell: (command) => ({ name: 'Bash', input: { command } }),
  shellResult(text) {
    const output = text.replace(/\s*<system-reminder>[^]*$/, '');
    return {
      output: output.replace(/^Exit code \d+\n?/, ''),
      ok: !/^Exit code \d+|requires approval/.test(output),
    };
  },
  read: (file) => ({ name: 'Read', input: { file_path: file } }),
  // It refuses to replace a file that this context has not read.
  write: (file, content, exists) => [
    ...(exists ? [claude.read(file)] : []),
    { name: 'Write', input: { file_path: file, content } },
  ],
  spawn: ({ agent, prompt, model }) => ({
    name: 'Agent',
    input: { subagent_type: agent, description: agent, prompt, model, run_in_background: false },
  }),
  complaints: ({ stderr, log }) => [
    ...linesMatching(stderr, /\S/),
    ...linesMatching(log, /\[ERROR\].*(?:frontmatter|agent|setting|plugin|hook)/i),
  ],
};
