import { join } from 'node:path';
import { homeDir } from '../platform/environment';
import { valueAt } from '../text/data';
import { tomlFile } from '../text/toml-render';
import type { Host, Setup } from './host';
import { linesAboutUs } from './listing';
import { engineScript, markdownFile, nodeCall, toolNames } from './rendering';

const TOOL_NAMES = {
  read: ['read_file', 'list_directory'],
  edit: ['write_file', 'replace'],
  search: ['grep_search', 'glob'],
  shell: ['run_shell_command'],
  web: ['web_fetch', 'google_web_search'],
  agent: [],
};

const SETTINGS_FILE = 'settings.json';
const POLICY_FILE = 'policies/pan.toml';
const APPROVE =
  "Start Gemini CLI at the project's root, trust the folder, and approve PAN's agents when it asks.";

/** Gemini's own limits, 30 turns and 10 minutes, would stop an executor in the middle of its plan. */
const LIMITS = { turns: 200, minutes: 120 };

const engineCall = (setup: Setup): string => nodeCall(engineScript(setup));

/** The setting `tools.allowed` will not do: naming one shell command there forbids all others. */
function allowingPolicy(commandPrefix: string): string {
  return `[[rule]]\n${tomlFile({ toolName: 'run_shell_command', commandPrefix, decision: 'allow', priority: 100 })}`;
}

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
    const isLocal = setup.scope === 'local';
    const adoptRule = `To be asked less, add the rule in .gemini/${POLICY_FILE} to your home folder's .gemini/${POLICY_FILE}: Gemini CLI ignores a project's.`;
    return {
      // A team's relative path would also allow a script at that path in any other project.
      files: setup.team ? undefined : { [POLICY_FILE]: allowingPolicy(engineCall(setup)) },
      settings: setup.sharedSkills.map((value) => ({
        file: SETTINGS_FILE,
        path: ['skills', 'disabled'],
        as: 'item',
        value,
      })),
      blocks: isLocal ? [{ file: '../GEMINI.md', text: '@./AGENTS.md' }] : [],
      steps: isLocal ? [APPROVE, ...(setup.team ? [] : [adoptRule])] : [],
    };
  },
};
