// What the adapters have in common.
import type { DataRecord } from '../text/data';
import { shellWord } from '../text/shell-words';
import { renderFrontmatter } from '../text/yaml-render';
import type { Agent, Command, Files, Setup, Tool, Wiring } from './host';

export const ENGINE_FOLDER = 'pan-wizard-core';
export const ENGINE_SCRIPT = 'bin/pan-tools.cjs';

/** No host can escape these, but an invisible word joiner keeps them from being seen as its syntax. */
const JOINER = '\u2060';

const SKILL_ARGUMENTS = '<arguments>';

/** An absolute path holds in every folder; a relative one holds on every machine. */
export function engineScript(setup: Setup): string {
  return `${(setup.team ? setup.engineInProject : undefined) ?? setup.engineFolder}/${ENGINE_SCRIPT}`;
}

/** `node` is looked up on the PATH, so the call outlives an upgrade of Node. */
export function nodeCall(script: string): string {
  return `node ${shellWord(script)}`;
}

export function joined(...parts: readonly Wiring[]): Wiring {
  return {
    files: Object.fromEntries(parts.flatMap(({ files = {} }) => Object.entries(files))),
    settings: parts.flatMap(({ settings = [] }) => settings),
    blocks: parts.flatMap(({ blocks = [] }) => blocks),
    ignored: parts.flatMap(({ ignored = [] }) => ignored),
    steps: parts.flatMap(({ steps = [] }) => steps),
  };
}

export function markdownFile(fields: DataRecord, body: string): string {
  return `${renderFrontmatter(fields)}\n${body}`;
}

export function toolNames(agent: Agent, names: Readonly<Record<Tool, readonly string[]>>): string[] {
  return agent.tools.flatMap((tool) => names[tool]);
}

/** Keeps `$5` from being taken for an argument. */
export function withoutPositionals(text: string): string {
  return text.replace(/\$(?=\d)/g, `$$${JOINER}`);
}

/** Keeps an exclamation mark before a code span from running it. */
export function withoutInlineShell(text: string): string {
  return text.replaceAll('!`', `!${JOINER}\``);
}

/** A command in the Agent Skills format. Hosts do not reliably put arguments into a skill, so the model does. */
export function skillFiles(
  { description, argumentHint, ...command }: Command,
  { name = `pan-${command.name}`, fields = {} }: { name?: string; fields?: DataRecord } = {},
): Files {
  const lead = command.body.includes('$ARGUMENTS')
    ? `${SKILL_ARGUMENTS} stands for what the user typed after this skill's name, which may be nothing.\n\n`
    : '';
  const body = withoutInlineShell(withoutPositionals(command.body.replaceAll('$ARGUMENTS', SKILL_ARGUMENTS)));
  return {
    [`skills/${name}/SKILL.md`]: markdownFile(
      { name, description, 'argument-hint': argumentHint, ...fields },
      lead + body,
    ),
  };
}
