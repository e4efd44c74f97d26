// PAN as one plugin, in a marketplace of its own, that both Claude Code and Codex install.
import { renderPrompts } from '../content/render';
import { claude } from '../hosts/claude';
import type { Agent, Command, Dialect, Files } from '../hosts/host';
import { ENGINE_SCRIPT, skillFiles } from '../hosts/rendering';
import { NEUTRAL, RECORD_FILE, RECORD_FORMAT, type Served } from '../hosts/served';
import { WITHOUT_AGENTS } from '../hosts/shared-skills';
import { jsonFileText } from '../text/data';
import { engineIdentity, type Package, under } from './package';

const NAME = 'pan';
const MARKETPLACE = 'pan-wizard';
const DESCRIPTION = 'Takes a project through plan, execute and verify, with its plan kept in .planning/';

/** Claude Code puts a plugin's bin/ on the PATH and its name before each agent's. Codex does neither. */
const DIALECT: Dialect = {
  ...NEUTRAL,
  spawn: `Start the subagent \`${NAME}:<name>\` with its prompt, several at once where you can, and wait for them all. ${WITHOUT_AGENTS}`,
};
const FINDING_THE_ENGINE = `If the shell does not know \`pan-tools\`, call \`node "<this skill's folder>/../../${ENGINE_SCRIPT}"\` in its place, and tell any subagent to.\n\n`;

function skill(command: Command): Files {
  const fields = {
    'allowed-tools': ['Bash(pan-tools *)'],
    'disable-model-invocation': command.typedOnly || undefined,
  };
  return skillFiles({ ...command, body: FINDING_THE_ENGINE + command.body }, { name: command.name, fields });
}

function agent(definition: Agent, dialect: Dialect): Files {
  return { ...claude.agent(definition, dialect), [`references/${definition.name}.md`]: definition.body };
}

export function pluginBundle({ version, prompts, engine }: Package): Files {
  const served: Served = { format: RECORD_FORMAT, host: 'shared', scope: 'global', dialect: DIALECT };
  const maker = { name: 'PAN Wizard' };
  return {
    '.claude-plugin/marketplace.json': jsonFileText({
      name: MARKETPLACE,
      description: DESCRIPTION,
      owner: maker,
      plugins: [{ name: NAME, description: DESCRIPTION, source: `./${NAME}` }],
    }),
    ...under(NAME, {
      '.claude-plugin/plugin.json': jsonFileText({
        name: NAME,
        version,
        description: DESCRIPTION,
        author: maker,
        license: 'MIT',
      }),
      ...engine,
      ...engineIdentity(version),
      [RECORD_FILE]: jsonFileText(served),
      ...renderPrompts(prompts, { ...claude, command: skill, agent }, DIALECT),
    }),
  };
}
