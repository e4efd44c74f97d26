import { dirname, join } from 'node:path';
import { homeDir } from '../platform/environment';
import { asRecord, asText, isRecord, tryJson, valueAt } from '../text/data';
import { linesAboutUs, namesAfter } from './listing';
import type { Host, Setting, Setup, Tool } from './host';
import { engineScript, markdownFile, nodeCall, withoutInlineShell, withoutPositionals } from './rendering';

const PERMISSIONS: Readonly<Record<Tool, readonly string[]>> = {
  read: ['read'],
  edit: ['edit'],
  search: ['grep', 'glob'],
  shell: ['bash'],
  web: ['webfetch', 'websearch'],
  agent: [],
};

/** OpenCode writes these into a .gitignore of its own, but only where there is none yet. */
const OWN_FILES = ['/node_modules', '/package.json', '/package-lock.json', '/bun.lock'];

const SETTINGS_FILES = ['opencode.jsonc', 'opencode.json', '../opencode.jsonc', '../opencode.json'];

export const opencodeSettingsFile = (setup: Setup): string =>
  setup.usersText('opencode.jsonc') === undefined ? 'opencode.json' : 'opencode.jsonc';

/** OpenCode reads CLAUDE.md only while there is no AGENTS.md, so the one that we create would hide it. */
function keptInstructions(setup: Setup): Setting[] {
  const wouldBeHidden =
    setup.scope === 'local' && setup.usersText('../CLAUDE.md') && !setup.usersText('../AGENTS.md');
  return wouldBeHidden
    ? [{ file: opencodeSettingsFile(setup), path: ['instructions'], as: 'item', value: 'CLAUDE.md' }]
    : [];
}

/** The shell is open by default. Where the user has closed it, a rule of ours would replace their word. */
function permissionSteps(setup: Setup): string[] {
  const rule = `${nodeCall(engineScript(setup))} *`;
  const policy = [...SETTINGS_FILES.map(setup.read), ...SETTINGS_FILES.slice(0, 2).map(setup.readGlobal)]
    .map((settings) => valueAt(settings, ['permission', 'bash']))
    .find((found) => found !== undefined);
  const verdict = isRecord(policy) ? (policy[rule] ?? policy['*']) : policy;
  return (verdict ?? 'allow') === 'allow'
    ? []
    : [
        `To be asked less, add ${JSON.stringify(rule)}: "allow" under permission.bash in your OpenCode settings.`,
      ];
}

export const opencode: Host = {
  id: 'opencode',
  title: 'OpenCode',
  localFolder: '.opencode',
  globalFolder(env) {
    const named = env.OPENCODE_CONFIG_DIR || (env.OPENCODE_CONFIG && dirname(env.OPENCODE_CONFIG));
    return named || join(env.XDG_CONFIG_HOME || join(homeDir(env), '.config'), 'opencode');
  },
  nestsAgents: false,
  readsSharedSkills: true,
  settingsFiles: SETTINGS_FILES,
  modelKey: ['model'],
  // Any provider may be behind OpenCode, so only the user can name a cheaper model.
  model: (tier, configured) => (tier === 'fast' ? asText(configured('small_model')) : undefined),

  prevails: 'local',

  listing: {
    args: ['debug', 'config'],
    read(stdout, stderr) {
      const names = (kind: string): string[] => Object.keys(asRecord(valueAt(tryJson(stdout), [kind])));
      return {
        commands: namesAfter('pan-', names('command')),
        agents: names('agent'),
        errors: linesAboutUs(stderr),
      };
    },
  },

  dialect: (setup) => ({
    engine: nodeCall(engineScript(setup)),
    commandPrefix: '/pan-',
    spawn:
      'Call the `task` tool with the name as `subagent_type` and the `prompt`; it takes no model. ' +
      'Calls in one message run at once, and each returns when its agent has finished.',
    ask: 'Ask with the `question` tool; without it, ask in plain text and end your turn.',
  }),

  command: ({ name, description, body }) => ({
    [`commands/pan-${name}.md`]: markdownFile({ description }, withoutInlineShell(withoutPositionals(body))),
  }),

  // A key that OpenCode does not know is sent to the provider, so there is no effort here.
  agent({ name, description, tools, maxTurns, body }, { engine }) {
    const denied = Object.entries(PERMISSIONS)
      .flatMap(([tool, names]) => (tools.includes(tool as Tool) ? [] : names))
      .map((permission) => [permission, 'deny'] as const);
    const permission = { bash: { [`${engine} *`]: 'allow' }, ...Object.fromEntries(denied) };
    return {
      [`agents/${name}.md`]: markdownFile(
        { description, mode: 'subagent', steps: maxTurns, permission },
        body,
      ),
    };
  },

  wiring: (setup) => ({
    settings: keptInstructions(setup),
    ignored: OWN_FILES,
    steps: permissionSteps(setup),
  }),
};
