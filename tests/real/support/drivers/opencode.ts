import { type Driver, linesMatching, MADE_UP_KEY } from '../driver';

const FAILED = 'the-command-failed';

export const opencode: Driver = {
  env: (modelUrl) => ({
    OPENCODE_CONFIG_CONTENT: JSON.stringify({
      model: 'scripted/model',
      enabled_providers: ['scripted'],
      provider: {
        scripted: {
          npm: '@ai-sdk/openai-compatible',
          options: { baseURL: `${modelUrl}/v1`, apiKey: MADE_UP_KEY },
          models: { model: { limit: { context: 200_000, output: 8000 } } },
        },
      },
    }),
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
    OPENCODE_DISABLE_MODELS_FETCH: '1',
  }),
  args: ({ command, asksPermission }) => [
    'run',
    '--title=scripted',
    '--format=json',
    '--print-logs',
    '--log-level=WARN',
    ...(asksPermission ? [] : ['--auto']),
    ...(command ? [`--command=pan-${command}`] : []),
  ],
  // On the command line, a word with a space in it would reach the model in quotes.
  wordsOnInput: true,
  // Its result does not say how a command ended, so a second line does, unless that would need permission.
  shell: (command, asksPermission) => ({
    name: 'bash',
    input: { command: asksPermission ? command : `${command}\ntest $? = 0 || echo ${FAILED}` },
  }),
  shellResult: (text) => ({ output: text.replace(FAILED, ''), ok: !text.includes(FAILED) }),
  read: (filePath) => ({ name: 'read', input: { filePath } }),
  write: (filePath, content) => [{ name: 'write', input: { filePath, content } }],
  spawn: ({ agent, prompt }) => ({
    name: 'task',
    input: { subagent_type: agent, description: agent, prompt },
  }),
  complaints: ({ stderr }) =>
    linesMatching(stderr, /error|invalid|failed|duplicate/i, /dependency install failed/),
};
