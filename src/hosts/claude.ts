import { join } from 'node:path';
import { homeDir } from '../platform/environment';
import { namesAfter } from './listing';
import { asTexts, isList, isRecord, tryJson, valueAt } from '../text/data';
import type { Host, Setting, Setup } from './host';
import { engineScript, markdownFile, nodeCall, toolNames, withoutInlineShell } from './rendering';

const TOOL_NAMES = {
  read: ['Read'],
  edit: ['Write', 'Edit'],
  search: ['Grep', 'Glob'],
  shell: ['Bash'],
  web: ['WebFetch', 'WebSearch'],
  agent: ['Agent'],
};

const SESSION_START = ['hooks', 'SessionStart'];
const SETTINGS_FILES = ['settings.local.json', 'settings.json'];

const INSTRUCTIONS = `@AGENTS.md

# Compact instructions

During PAN work, keep the current phase, plan and task, where the work stopped, and decisions not yet written
to \`.planning/\`. Leave out file contents and command output, which can be read again.`;

/** Of a project's two settings files, only the personal one is loaded in a subfolder or a linked worktree. */
const settingsFile = ({ scope }: Setup): string =>
  scope === 'local' ? 'settings.local.json' : 'settings.json';

/** A hook can put `pan-tools` on the PATH, which saves a path in every call, wherever that hook is sure to run. */
function usesPath(setup: Setup): boolean {
  const own = setup.read(settingsFile(setup));
  const isEditable = isRecord(own) && isRecord(own.hooks ?? {}) && isList(valueAt(own, SESSION_START) ?? []);
  const hooksAreOff = [...SETTINGS_FILES.map(setup.read), setup.readGlobal('settings.json')].some(
    (settings) => valueAt(settings, ['disableAllHooks']) === true,
  );
  return isEditable && !hooksAreOff && !setup.team && !setup.onWindows;
}

const engineCall = (setup: Setup): string => (usesPath(setup) ? 'pan-tools' : nodeCall(engineScript(setup)));

export const claude: Host = {
  id: 'claude',
  title: 'Claude Code',
  localFolder: '.claude',
  globalFolder: (env) => env.CLAUDE_CONFIG_DIR || join(homeDir(env), '.claude'),
  nestsAgents: true,
  readsSharedSkills: false,
  settingsFiles: SETTINGS_FILES,
  modelKey: ['model'],
  model: (tier) => ({ mid: 'sonnet', fast: 'haiku' })[tier],

  prevails: 'global',

  listing: {
    // /context is answered by Claude Code itself.
    args: [
      '-p',
      '/context',
      '--output-format=stream-json',
      '--verbose',
      '--no-session-persistence',
      '--strict-mcp-config',
    ],
    read(stdout) {
      const opening = tryJson(/^\{"type":"system","subtype":"init".*/m.exec(stdout)?.[0]);
      return {
        commands: namesAfter('pan:', asTexts(valueAt(opening, ['slash_commands']))),
        agents: asTexts(valueAt(opening, ['agents'])),
        errors: [],
      };
    },
  },

  dialect: (setup) => ({
    engine: engineCall(setup),
    ...(usesPath(setup) && { engineInTerminal: nodeCall(engineScript(setup)) }),
    commandPrefix: '/pan:',
    spawn:
      'Call the Agent tool with the name as `subagent_type`, the `prompt`, and the `model` unless it is `inherit`. ' +
      'Calls in one message run at once. Wait for every result before you go on.',
    ask: 'Ask with the AskUserQuestion tool; without it, ask in plain text and end your turn.',
  }),

  command: ({ name, description, argumentHint, typedOnly, body }, { engine }) => ({
    [`commands/pan/${name}.md`]: markdownFile(
      {
        description,
        'argument-hint': argumentHint,
        'allowed-tools': [`Bash(${engine} *)`],
        'disable-model-invocation': typedOnly || undefined,
      },
      withoutInlineShell(body).replace(/\$(?=\d)/g, '\\$'),
    ),
  }),

  agent: (agent) => ({
    [`agents/${agent.name}.md`]: markdownFile(
      {
        name: agent.name,
        description: agent.description,
        tools: toolNames(agent, TOOL_NAMES).join(', '),
        effort: agent.effort,
        maxTurns: agent.maxTurns,
      },
      agent.body,
    ),
  }),

  wiring(setup) {
    const file = settingsFile(setup);
    const pathHook: Setting = {
      file,
      path: SESSION_START,
      as: 'hook',
      value: { type: 'command', command: nodeCall(`${setup.engineFolder}/hooks/pan-path.cjs`) },
    };
    const rule: Setting = {
      file,
      path: ['permissions', 'allow'],
      as: 'item',
      value: `Bash(${engineCall(setup)} *)`,
    };
    return {
      settings: usesPath(setup) ? [rule, pathHook] : [rule],
      blocks: setup.scope === 'local' ? [{ file: '../CLAUDE.md', text: INSTRUCTIONS }] : [],
      ignored: [`/${file}`],
    };
  },
};
