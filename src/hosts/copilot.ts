import { join } from 'node:path';
import { homeDir } from '../platform/environment';
import { asList, asRecord, asTexts, tryJson } from '../text/data';
import { linesAboutUs, namesAfter } from './listing';
import { shellWord } from '../text/shell-words';
import type { Host } from './host';
import { engineScript, markdownFile, nodeCall, skillFiles, toolNames } from './rendering';

const TOOL_NAMES = {
  read: ['read'],
  edit: ['edit'],
  search: ['search'],
  shell: ['execute'],
  web: ['web'],
  agent: ['agent'],
};

export const copilot: Host = {
  id: 'copilot',
  title: 'Copilot CLI',
  localFolder: '.github',
  globalFolder: (env) => env.COPILOT_CONFIG_DIR || env.COPILOT_HOME || join(homeDir(env), '.copilot'),
  nestsAgents: true,
  readsSharedSkills: true,
  settingsFiles: [
    'copilot/settings.json',
    'settings.json',
    'config.json',
    'mcp.json',
    'mcp-config.json',
    'hooks/pan.json',
  ],
  modelKey: ['model'],
  model: (tier, _, env) =>
    env.COPILOT_PROVIDER_BASE_URL ? undefined : { mid: 'claude-sonnet-5.5', fast: 'claude-haiku-5.5' }[tier],

  prevails: 'local',

  listing: {
    args: ['skill', 'list', '--json'],
    read(stdout, stderr) {
      const enabled = asList(tryJson(stdout))
        .map(asRecord)
        .filter((skill) => skill.enabled);
      return {
        commands: namesAfter(
          'pan-',
          enabled.flatMap(({ name }) => asTexts(name)),
        ),
        errors: linesAboutUs(stderr),
      };
    },
  },

  dialect: (setup) => ({
    engine: nodeCall(engineScript(setup)),
    commandPrefix: '/pan-',
    spawn:
      'Call the `task` tool with the name as `agent_type`, the `prompt`, `mode: "sync"`, and the `model` unless it is `inherit`. ' +
      'Calls in one message run at once, and each returns when its agent has finished.',
    ask: 'Ask with the `ask_user` tool; without it, ask in plain text and end your turn.',
  }),

  command: (command) => skillFiles(command),

  agent: (agent) => ({
    [`agents/${agent.name}.agent.md`]: markdownFile(
      { name: agent.name, description: agent.description, tools: toolNames(agent, TOOL_NAMES) },
      // Copilot gives a subagent none of the instruction files.
      `${agent.body}\nThe project's own rules are in AGENTS.md and .github/copilot-instructions.md, where those exist.\n`,
    ),
  }),

  // Copilot allows a program whole or not at all, and all of `node` is not ours to allow.
  wiring: ({ scope, engineFolder }) => ({
    steps: [
      'When Copilot CLI asks about `node`, approve it for the session, or start it with --allow-tool "shell(node:*)".',
      `${scope === 'local' ? 'In a subfolder, allow' : 'Allow'} PAN's folder when it asks, or start it with --add-dir ${shellWord(engineFolder)}.`,
    ],
  }),
};
