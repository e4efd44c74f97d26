import { join } from 'node:path';
import { homeDir } from '../platform/environment';
import { tomlFile } from '../text/toml-render';
import type { Host, Setting, Setup } from './host';
import { engineScript, markdownFile, nodeCall, toolNames } from './rendering';

const TOOL_NAMES = {
  read: ['read_file', 'list_directory'],
  edit: ['write_file', 'replace'],
  search: ['grep_search', 'glob'],
  shell: ['run_shell_command'],
  web: ['web_fetch', 'google_web_search'],
  agent: [],
};

/** Gemini's own limits, 30 turns and 10 minutes, would stop an executor in the middle of its plan. */
const LIMITS = { turns: 200, minutes: 120 };

/**
 * Gemini finds a project's commands only when started at its root, and starts each shell call there. So the
 * path can be relative, which lets the rule that allows it go into settings that a team commits.
 */
const engineCall = (setup: Setup): string => nodeCall(engineScript(setup, true));

const listed = (path: string[], value: string): Setting => ({
  file: 'settings.json',
  path,
  as: 'item',
  value,
});

export const gemini: Host = {
  id: 'gemini',
  title: 'Gemini CLI',
  localFolder: '.gemini',
  globalFolder: (env) => env.GEMINI_CONFIG_DIR || join(env.GEMINI_CLI_HOME || homeDir(env), '.gemini'),
  nestsAgents: false,
  // It lists them, but a headless run cannot start one, so it keeps its commands and has the skills turned off.
  readsSharedSkills: false,
  settingsFiles: ['settings.json'],
  modelKey: ['model', 'name'],
  model: (tier) => ({ mid: 'flash', fast: 'flash-lite' })[tier],

  dialect: (setup) => ({
    engine: engineCall(setup),
    commandPrefix: '/pan:',
    spawn:
      'Call `invoke_agent` with the name as `agent_name` and the `prompt`; it takes no model. ' +
      'Calls in one turn run at once, and each returns when its agent has finished.',
    ask: 'Ask with the `ask_user` tool; without it, ask in plain text and end your turn.',
  }),

  command: ({ name, description, body }) => ({
    [`commands/pan/${name}.toml`]: tomlFile({
      description,
      prompt: body
        .replace(/([@!])\{/g, '$1\\{')
        .replaceAll('{{args}}', '{{ args }}')
        .replaceAll('$ARGUMENTS', '{{args}}'),
    }),
  }),

  agent: (agent) => ({
    [`agents/${agent.name}.md`]: markdownFile(
      {
        name: agent.name,
        description: agent.description,
        tools: toolNames(agent, TOOL_NAMES),
        max_turns: agent.maxTurns ?? LIMITS.turns,
        timeout_mins: LIMITS.minutes,
      },
      // `${WORD}` is a template variable to Gemini. With an empty default it is the same to a shell.
      agent.body.replace(/\$\{(\w+)\}/g, '${$1:-}'),
    ),
  }),

  wiring: (setup) => ({
    settings: [
      listed(['tools', 'allowed'], `run_shell_command(${engineCall(setup)})`),
      ...setup.sharedSkills.map((name) => listed(['skills', 'disabled'], name)),
    ],
    ...(setup.scope === 'local' && {
      blocks: [{ file: '../GEMINI.md', text: '@./AGENTS.md' }],
      steps: [
        "Start Gemini CLI at the project's root, trust the folder, and approve PAN's agents when it asks. It asks again when an upgrade changes one.",
      ],
    }),
  }),
};
