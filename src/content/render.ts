// Turns the neutral commands and agents into one host's files.
import { PanError } from '../error';
import {
  type Agent,
  type Command,
  type Dialect,
  EFFORTS,
  type Files,
  type Target,
  TOOLS,
} from '../hosts/host';
import { asBoolean, asNumber, asText, asTexts, type DataRecord } from '../text/data';
import { readFrontmatter } from '../text/frontmatter';
import { COMMAND_GROUPS, type CommandGroup, commandList, type ListedCommand } from './command-list';
import { CONTENT_FOLDERS, type ContentKind, contentNames, readContent } from './library';
import { spellIn } from './spelling';

export interface Prompts {
  readonly commands: readonly Command[];
  readonly agents: readonly Agent[];
}

const AGENTS_CANNOT_ASK = 'You cannot ask the user. Stop, and return the question with its likely answers.';
const AGENTS_CANNOT_NEST =
  'You cannot start subagents here. Stop, and return the name and prompt of each, so that your caller starts them.';

interface Source {
  readonly fields: DataRecord;
  readonly body: string;
  readonly fail: (problem: string) => never;
}

function readSource(kind: ContentKind, name: string, root: string): Source {
  const text = readContent(kind, name, root);
  const { data, block, problems } = readFrontmatter(text);
  const fail = (problem: string): never => {
    throw new PanError(
      'bad_content',
      `${CONTENT_FOLDERS[kind]}/${name}.md cannot be installed: ${problem}.`,
      {
        remedy: 'Mend that file, or install from an unchanged copy of PAN.',
      },
    );
  };
  if (problems[0]) fail(`line ${problems[0].line}: ${problems[0].message}`);
  return { fields: data, body: `${text.slice(block?.close?.next ?? 0).trim()}\n`, fail };
}

function readCommand(name: string, root: string): ListedCommand {
  const { fields, body, fail } = readSource('command', name, root);
  const workflow = asText(fields.workflow);
  const hint = fields['argument-hint'];
  const group = asText(fields.group) ?? 'more';
  if (!Object.hasOwn(COMMAND_GROUPS, group))
    fail(`its group "${group}" is not one of ${Object.keys(COMMAND_GROUPS).join(', ')}`);
  return {
    name,
    group: group as CommandGroup,
    description: asText(fields.description) ?? fail('it has no description'),
    // YAML reads an unquoted `[phase]` as a list.
    argumentHint: Array.isArray(hint) ? `[${asText(hint)}]` : asText(hint),
    typedOnly: asBoolean(fields.typed_only) ?? false,
    body: workflow ? `${body}\n${readSource('workflow', workflow, root).body}`.trimStart() : body,
  };
}

function readAgent(name: string, root: string): Agent {
  const { fields, body, fail } = readSource('agent', name, root);
  const oneOf = <T extends string>(choices: readonly T[], word: string | undefined): T =>
    choices.find((choice) => choice === word) ?? fail(`"${word}" is not one of ${choices.join(', ')}`);
  return {
    name,
    description: asText(fields.description) ?? fail('it has no description'),
    effort: oneOf(EFFORTS, asText(fields.effort)),
    tools: asTexts(fields.tools).map((tool) => oneOf(TOOLS, tool)),
    maxTurns: asNumber(fields.max_turns),
    body,
  };
}

export function readCommands(root: string): ListedCommand[] {
  const commands = contentNames('command', root).map((name) => readCommand(name, root));
  return commands.map((command) => ({
    ...command,
    body: command.body.replace('{{commands}}', () => commandList(commands)),
  }));
}

export function readPrompts(root: string): Prompts {
  return {
    commands: readCommands(root),
    agents: contentNames('agent', root).map((name) => readAgent(name, root)),
  };
}

function spelled<T extends Command | Agent>(prompt: T, dialect: Dialect): T {
  return {
    ...prompt,
    description: spellIn(dialect, prompt.description),
    body: spellIn(dialect, prompt.body),
  };
}

export function renderPrompts(
  { commands, agents }: Prompts,
  target: Pick<Target, 'command' | 'agent' | 'nestsAgents'>,
  dialect: Dialect,
): Files {
  const forAgents = {
    ...dialect,
    ask: AGENTS_CANNOT_ASK,
    spawn: target.nestsAgents ? dialect.spawn : AGENTS_CANNOT_NEST,
  };
  const rendered = [
    ...commands.map((command) => target.command(spelled(command, dialect), dialect)),
    ...agents.map((agent) => target.agent(spelled(agent, forAgents), dialect)),
  ];
  return Object.fromEntries(rendered.flatMap((files) => Object.entries(files)));
}
