import { join } from 'node:path';
import { homeDir } from '../platform/environment';
import { asTexts, valueAt } from '../text/data';
import { tomlFile } from '../text/toml-render';
import type { Host, Setting, Setup } from './host';
import { linesAboutUs } from './listing';
import { ENGINE_FOLDER, engineScript, markdownFile, nodeCall, toolNames } from './rendering';

const TOOL_NAMES = {
  read: ['read_file', 'list_directory'],
  edit: ['write_file', 'replace'],
  search: ['grep_search', 'glob'],
  shell: ['run_shell_command'],
  web: ['web_fetch', 'google_web_search'],
  agent: [],
};

const SETTINGS_FILE = 'settings.json';
const ALLOWED = ['tools', 'allowed'];
const APPROVE =
  "Start Gemini CLI at the project's root, trust the folder, and approve PAN's agents when it asks.";

/** Gemini's own limits, 30 turns and 10 minutes, would stop an executor in the middle of its plan. */
const LIMITS = { turns: 200, minutes: 120 };

/**
 * Gemini finds a project's commands only when started at its root, and starts each shell call there. So the
 * path can be relative, which lets the rule that allows it go into settings that a team commits.
 */
const engineCall = (setup: Setup): string => nodeCall(engineScript(setup, true));

const listed = (path: string[], value: string): Setting => ({
  file: SETTINGS_FILE,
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
  settingsFiles: [SETTINGS_FILE],
  modelKey: ['model', 'name'],
  model: (tier) => ({ mid: 'flash', fast: 'flash-lite' })[tier],

  prevails: 'neither',

  // It lists neither commands nor agents, but while it lists skills it names the agents that it rejects.
  listing: {
    args: ['skills', 'list'],
    read: (_, stderr) => ({ errors: linesAboutUs(stderr) }),
  },

  missingTrust({ project, agents, readGlobal }) {
    const approved = valueAt(readGlobal('acknowledgments/agents.json'), [project]);
    const waiting = Object.keys(agents).filter((name) => valueAt(approved, [name]) !== agents[name]);
    return waiting.length === 0
      ? undefined
      : {
          message: `Gemini CLI hides these agents until you approve them: ${waiting.join(', ')}.`,
          fix: APPROVE,
        };
  },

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

  wiring(setup) {
    const rule = `run_shell_command(${engineCall(setup)})`;
    const isLocal = setup.scope === 'local';
    // A project's list replaces the user's own, so starting one would take away what they have allowed.
    const wouldHide =
      isLocal &&
      asTexts(valueAt(setup.readGlobal(SETTINGS_FILE), ALLOWED)).some(
        (other) => !other.includes(ENGINE_FOLDER),
      ) &&
      valueAt(setup.read(SETTINGS_FILE), ALLOWED) === undefined;
    return {
      settings: [
        ...(wouldHide ? [] : [listed(ALLOWED, rule)]),
        ...setup.sharedSkills.map((name) => listed(['skills', 'disabled'], name)),
      ],
      blocks: isLocal ? [{ file: '../GEMINI.md', text: '@./AGENTS.md' }] : [],
      steps: [
        ...(isLocal ? [APPROVE] : []),
        ...(wouldHide
          ? [`To be asked less, add "${rule}" to tools.allowed in your own Gemini settings.`]
          : []),
      ],
    };
  },
};
