// Which hooks each host is told to run, and on which of its events.
import { asText, type Data, isList, isRecord, jsonFileText, valueAt } from '../../text/data';
import { shellWord } from '../../text/shell-words';
import type { Setting, Setup, TargetId, Wiring } from '../host';
import { ENGINE_FOLDER, joined } from '../rendering';
import type { HookName } from './event';

/** Codex ties the user's trust to a handler's command and position, so new rows go at the end of their event. */
type Row = readonly [hook: HookName, event: string, matcher?: string];

export interface Registration {
  readonly hook: HookName;
  /** For a shell. */
  readonly command: string;
}

const CLAUDE: readonly Row[] = [
  ['state-reinject', 'SessionStart'],
  ['check-update', 'SessionStart', 'startup'],
  ['guard', 'PreToolUse', 'Write|Edit|MultiEdit|NotebookEdit|Bash|PowerShell'],
  ['context-monitor', 'PostToolUse'],
  ['trace-logger', 'PostToolUseFailure'],
  ['stop-guard', 'Stop'],
  ['cost-logger', 'SubagentStop'],
  ['cost-logger', 'Stop'],
  // The last turn may not be in the transcript yet when it stops.
  ['cost-logger', 'SessionEnd'],
];

const CODEX: readonly Row[] = [
  ['state-reinject', 'SessionStart'],
  ['check-update', 'SessionStart', 'startup'],
  ['guard', 'PreToolUse', 'apply_patch|Bash'],
  ['context-monitor', 'PostToolUse'],
  ['trace-logger', 'PostToolUse', 'apply_patch|Bash'],
  ['stop-guard', 'Stop'],
  ['cost-logger', 'SubagentStop'],
  ['cost-logger', 'Stop'],
];

const GEMINI: readonly Row[] = [
  ['state-reinject', 'SessionStart'],
  ['check-update', 'SessionStart', 'startup'],
  ['state-reinject', 'BeforeAgent'],
  ['guard', 'BeforeTool', '^(write_file|replace|run_shell_command)$'],
  ['state-reinject', 'AfterTool'],
  ['context-monitor', 'AfterTool'],
  ['trace-logger', 'AfterTool'],
  ['stop-guard', 'AfterAgent'],
  // Not at a subagent's end: the transcript names it only later.
  ['cost-logger', 'AfterAgent'],
];

const COPILOT: readonly Row[] = [
  ['state-reinject', 'sessionStart'],
  ['check-update', 'sessionStart'],
  ['state-reinject', 'userPromptSubmitted'],
  ['guard', 'preToolUse', 'create|edit|apply_patch|bash|powershell'],
  ['state-reinject', 'postToolUse'],
  ['context-monitor', 'postToolUse'],
  ['trace-logger', 'postToolUse', 'bash|powershell'],
  ['trace-logger', 'postToolUseFailure'],
  ['state-reinject', 'preCompact'],
  ['stop-guard', 'agentStop'],
  ['cost-logger', 'agentStop'],
];

/** The plugin decides when. */
const OPENCODE: readonly HookName[] = [
  'state-reinject',
  'check-update',
  'guard',
  'context-monitor',
  'trace-logger',
  'stop-guard',
  'cost-logger',
];

const TIMEOUT_SECONDS = 30;
const STATUS_LINE = ['statusLine'];
const launcherOf = (hook: HookName): string => `hooks/pan-${hook}.cjs`;

/** `root` is how a team's committed command names the project. Without it, hooks start there. */
function commandOf(setup: Setup, hook: HookName, words: string, root?: string): string {
  const { team, engineInProject, engineFolder } = setup;
  const script = `${(team && engineInProject) || engineFolder}/${launcherOf(hook)}`;
  return `node ${team && root ? `"${root}/${script}"` : shellWord(script)} ${words}`;
}

interface Recipe {
  registrations(setup: Setup): Registration[];
  wiring(setup: Setup): Wiring;
}

/** For the hosts that list groups of handlers under each event, in a file that is the user's. */
function grouped(
  rows: readonly Row[],
  command: (setup: Setup, hook: HookName) => string,
  file: (setup: Setup) => string,
  timeout: number,
): Recipe {
  return {
    registrations: (setup) => rows.map(([hook]) => ({ hook, command: command(setup, hook) })),
    wiring: (setup) => ({
      settings: rows.map(([hook, event, matcher]) => ({
        file: file(setup),
        path: ['hooks', event],
        as: 'hook',
        value: { type: 'command', command: command(setup, hook), timeout },
        ...(matcher && { matcher }),
      })),
    }),
  };
}

/** `others` are the settings whose status line ours would hide. */
function statusLine(
  setup: Setup,
  file: string,
  command: string,
  others: readonly (Data | undefined)[],
): Wiring {
  const isOurs = (line: Data | undefined): boolean =>
    JSON.stringify(line ?? null).includes(`/${launcherOf('statusline')}`);
  const own = valueAt(setup.read(file), STATUS_LINE);
  const isTaken = [own, ...others.map((settings) => valueAt(settings, STATUS_LINE))].some(
    (line) => line && !isOurs(line),
  );
  if (isTaken && !isOurs(own) && !setup.forceStatusline)
    return { steps: ["Your status line stays. For PAN's, run the installer again with --force-statusline."] };
  const setting: Setting = {
    file,
    path: STATUS_LINE,
    as: 'value',
    value: { type: 'command', command },
    displaces: true,
  };
  return { settings: [setting] };
}

function holdsOnlyOurs(value: Data | undefined): boolean {
  if (isList(value)) return value.every(holdsOnlyOurs);
  if (!isRecord(value)) return false;
  if ('command' in value) return JSON.stringify(value).includes(ENGINE_FOLDER);
  return Object.entries(value).every(([key, inner]) => key === 'matcher' || holdsOnlyOurs(inner));
}

/** A settings file that does nothing but start PAN's programs is as personal as they are. */
function ignoredIfOurs(setup: Setup, file: string): Wiring {
  const isOurs = setup.usersText(file) === undefined || holdsOnlyOurs(setup.read(file));
  return isOurs && !setup.team ? { ignored: [`/${file}`] } : {};
}

// Only settings.local.json is loaded in a subfolder, but a team needs the file that is committed.
const claudeFile = ({ scope, team }: Setup): string =>
  scope === 'local' && !team ? 'settings.local.json' : 'settings.json';
const claudeCommand = (setup: Setup, hook: HookName, event = ''): string =>
  commandOf(setup, hook, `claude ${event}`.trim(), '${CLAUDE_PROJECT_DIR}');
const claudeHooks = grouped(CLAUDE, claudeCommand, claudeFile, TIMEOUT_SECONDS);
const claude: Recipe = {
  registrations: (setup) => claudeHooks.registrations(setup),
  wiring(setup) {
    const command = claudeCommand(setup, 'statusline', 'statusLine');
    const others = [setup.read('settings.json'), setup.readGlobal('settings.json')];
    // In a committed file it would hide each teammate's own.
    const isWanted =
      !setup.team ||
      setup.forceStatusline ||
      setup.usersText('settings.json')?.includes(launcherOf('statusline'));
    return joined(
      claudeHooks.wiring(setup),
      isWanted ? statusLine(setup, claudeFile(setup), command, others) : {},
    );
  },
};

const codexHooks = grouped(
  CODEX,
  (setup, hook) => commandOf(setup, hook, 'codex', '$(git rev-parse --show-toplevel)'),
  () => 'hooks.json',
  TIMEOUT_SECONDS,
);
const codex: Recipe = {
  ...codexHooks,
  wiring: (setup) =>
    joined(codexHooks.wiring(setup), ignoredIfOurs(setup, 'hooks.json'), {
      steps: ["Type /hooks in Codex and trust PAN's hooks. Until then it skips them without a word."],
    }),
};

// Gemini CLI loads a project's settings only at its root, so the path need not name this machine.
const geminiHooks = grouped(
  GEMINI,
  (setup, hook) => commandOf({ ...setup, team: setup.scope === 'local' }, hook, 'gemini'),
  () => 'settings.json',
  TIMEOUT_SECONDS * 1000,
);
const gemini: Recipe = {
  ...geminiHooks,
  wiring: (setup) => joined(geminiHooks.wiring(setup), ignoredIfOurs(setup, 'settings.json')),
};

/** Copilot CLI refuses the tool if a hook before it fails, even for want of the script or of Node. */
const copilotCommand = (setup: Setup, [hook, event]: Row): string =>
  commandOf(setup, hook, `copilot ${event}${event === 'preToolUse' ? '; exit 0' : ''}`);
const copilot: Recipe = {
  registrations: (setup) => COPILOT.map((row) => ({ hook: row[0], command: copilotCommand(setup, row) })),
  wiring(setup) {
    const hooks: Record<string, object[]> = {};
    for (const row of COPILOT) {
      const [, event, matcher] = row;
      (hooks[event] ??= []).push({
        type: 'command',
        matcher,
        command: copilotCommand(setup, row),
        timeoutSec: TIMEOUT_SECONDS,
      });
    }
    const files = { 'hooks/pan-wizard.json': jsonFileText({ version: 1, hooks }) };
    // It takes a status line only from the user's own settings.
    const command = copilotCommand(setup, ['statusline', 'statusLine']);
    return joined({ files }, setup.scope === 'global' ? statusLine(setup, 'settings.json', command, []) : {});
  },
};

const OPENCODE_PLUGIN = `import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const { pluginFor } = createRequire(import.meta.url)('../${ENGINE_FOLDER}/hooks/pan-plugin.cjs');

export default pluginFor(fileURLToPath(new URL('../${ENGINE_FOLDER}', import.meta.url)));
`;

const opencode: Recipe = {
  registrations: (setup) => OPENCODE.map((hook) => ({ hook, command: commandOf(setup, hook, 'opencode') })),
  wiring: () => ({ files: { 'plugins/pan-wizard.js': OPENCODE_PLUGIN } }),
};

const RECIPES: Partial<Record<TargetId, Recipe>> = { claude, codex, gemini, opencode, copilot };

export function hookWiring(host: TargetId, setup: Setup): Wiring {
  return RECIPES[host]?.wiring(setup) ?? {};
}

/** Each hook once, with a command that the host is given for it. */
export function hookCommands(host: TargetId, setup: Setup): Registration[] {
  const lines = (hookWiring(host, setup).settings ?? [])
    .filter(({ displaces }) => displaces)
    .map(({ value }): Registration => ({
      hook: 'statusline',
      command: asText(valueAt(value, ['command'])) ?? '',
    }));
  const all = [...(RECIPES[host]?.registrations(setup) ?? []), ...lines];
  return [...new Map(all.map((registration) => [registration.hook, registration])).values()];
}
