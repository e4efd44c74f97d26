import { join } from 'node:path';
import { homeDir } from '../platform/environment';
import { pathWithin } from '../platform/files';
import { asRecord, valueAt } from '../text/data';
import { tomlFile } from '../text/toml-render';
import type { Host } from './host';
import { linesAboutUs } from './listing';
import { engineScript, nodeCall, skillFiles } from './rendering';

/**
 * The sandbox keeps .git read-only, so the verbs that close a step with a commit have to run outside it. Those
 * that exist to run other programs, such as `test run`, stay in, and what they write goes into a later commit.
 */
export const COMMITTING_VERBS = [
  'commit',
  'git commit',
  'batch-commit',
  'rollback-snapshot',
  'roadmap submit',
  'plan submit',
  'plan answer',
  'plan close',
  'findings record',
  'findings dispose',
  'review vote',
  'review-deep merge',
  'phase complete',
  'milestone complete',
  'milestone start',
  'milestone audit',
  'milestone mend',
  'milestone cleanup',
  'discuss submit',
  'research submit',
  'design submit',
  'map submit',
  'phase branch',
  'size phase-plan',
  'size plan-check',
  'quick finish',
  'focus auto',
  'focus plan',
  'focus exec',
  'focus done',
  'focus skip',
  'focus seal',
  'session pause',
  'session resume',
  'army next',
];

const RULES_FILE = 'rules/pan.rules';
const RULES_NOTICE = `Know that ${RULES_FILE} lets PAN's committing verbs, and the tests and git hooks that they run, out of the sandbox. Empty it to be asked each time.`;

function commitRules(script: string): string {
  const rules = COMMITTING_VERBS.map(
    (verb) =>
      `prefix_rule(pattern = ${JSON.stringify(['node', script, ...verb.split(' ')])}, decision = "allow")\n`,
  );
  return `# Lets PAN commit: the sandbox keeps .git read-only.\n${rules.join('')}`;
}

const policyFile = (command: string): string => `skills/pan-${command}/agents/openai.yaml`;

export const codex: Host = {
  id: 'codex',
  title: 'Codex',
  localFolder: '.codex',
  globalFolder: (env) => env.CODEX_HOME || join(homeDir(env), '.codex'),
  nestsAgents: true,
  readsSharedSkills: true,
  settingsFiles: ['config.toml', 'hooks.json'],
  modelKey: ['model'],
  model: (tier, configured) =>
    (configured('model_provider') ?? 'openai') === 'openai'
      ? { mid: 'gpt-6.2-sol', fast: 'gpt-6-luna' }[tier]
      : undefined,

  prevails: 'neither',

  listing: {
    args: ['debug', 'prompt-input'],
    read: (stdout, stderr) => ({
      commands: stdout.match(/(?<=\\n- pan-)[\w-]+(?=: )/g) ?? [],
      errors: linesAboutUs(stderr),
    }),
  },

  hidingFile: policyFile,

  missingTrust({ project, readGlobal }) {
    const projects = Object.entries(asRecord(valueAt(readGlobal('config.toml'), ['projects'])));
    const isTrusted = projects.some(
      ([folder, entry]) =>
        valueAt(entry, ['trust_level']) === 'trusted' && pathWithin(folder, project) !== undefined,
    );
    return isTrusted
      ? undefined
      : {
          message: "Codex does not trust this project, so it loads neither PAN's agents nor its rules.",
          fix: 'Start Codex here, and trust the project when it asks.',
        };
  },

  dialect: (setup) => ({
    engine: nodeCall(engineScript(setup)),
    commandPrefix: '$pan-',
    spawn:
      'Delegate: call `spawn_agent` with the name as `agent_type`, the prompt as `message`, `fork_turns: "none"`, ' +
      'and the `model` unless it is `inherit`. Spawn all that may run at once, then call `wait_agent` until each has answered.',
    ask: 'Ask in plain text, with numbered options, and end your turn to get the answer.',
  }),

  // Gemini CLI, OpenCode and Copilot CLI read .agents/skills too, so these go where only Codex looks.
  command: (command) => ({
    ...skillFiles(command),
    ...(command.typedOnly && { [policyFile(command.name)]: 'policy:\n  allow_implicit_invocation: false\n' }),
  }),

  // Codex discards an agent that lists tools or turns.
  agent: ({ name, description, effort, tools, body }) => ({
    [`agents/${name}.toml`]: tomlFile({
      name,
      description,
      model_reasoning_effort: effort,
      developer_instructions: tools.includes('edit') ? body : `${body}\nDo not edit files.\n`,
    }),
  }),

  wiring: (setup) => ({
    // A rule for a relative path would also let out a script that the model put at that path in a subfolder.
    files: setup.team ? undefined : { [RULES_FILE]: commitRules(engineScript(setup)) },
    steps: [
      ...(setup.scope === 'local'
        ? ['Trust this project when Codex asks. Until then it loads no agents or rules.']
        : []),
      setup.team
        ? 'Start Codex with --add-dir .git, or approve each commit: its sandbox keeps .git read-only.'
        : RULES_NOTICE,
    ],
  }),
};
