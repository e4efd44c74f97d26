// What PAN's text costs on Claude Code, counted from the requests that the model server received.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { printTable } from './measure';

/** Shorter lines, such as "---", could be anybody's. */
const MIN_LINE = 12;

/** Each line that the installer wrote for a model to read. A description is also shown in the host's lists. */
function installedLines(project: string) {
  const printed = ['workflows', 'references', 'templates', 'learnings'].map(
    (kind) => `pan-wizard-core/${kind}`,
  );
  const prompts = ['commands/pan', 'agents', ...printed].flatMap((folder) =>
    (readdirSync(join(project, '.claude', folder), { recursive: true }) as string[])
      .filter((name) => name.endsWith('.md'))
      .map((name) => join('.claude', folder, name)),
  );
  return [...prompts, 'AGENTS.md', 'CLAUDE.md']
    .flatMap((file) => readFileSync(join(project, file), 'utf8').split('\n'))
    .map((line) =>
      line
        .replace(/^description: "?(.*?)"?$/, '$1')
        .replace('$ARGUMENTS', '')
        .trim(),
    )
    .filter((line) => line.length >= MIN_LINE);
}

/** A context's last request holds its whole conversation. */
function costOf({ requests, prompt, agent }, ours: string[], engine: string) {
  const { parts, body } = requests.at(-1);
  const calls = body.messages
    .flatMap(({ content }) => (Array.isArray(content) ? content : []))
    .filter((block) => block.type === 'tool_use' && block.input.command?.startsWith(`${engine} `));
  const bytes = (texts: string[]) => texts.reduce((sum, text) => sum + Buffer.byteLength(text) + 1, 0);
  const told = [
    ...parts.filter(({ role }) => role !== 'tool' && role !== 'assistant').map(({ text }) => text),
    ...body.tools.map(({ description = '' }) => description),
  ];
  const linesOf = (texts: string[]) => texts.flatMap((text) => text.split('\n'));
  const isOurs = (line: string) => ours.some((own) => line.includes(own));
  const answered = linesOf(
    parts.filter(({ callId }) => calls.some(({ id }) => id === callId)).map(({ text }) => text),
  );
  return {
    prompts: bytes([agent ? prompt : '', ...[...linesOf(told), ...answered].filter(isOurs)]),
    answers: bytes(answered.filter((line) => !isOurs(line))),
    calls: calls.filter(({ input }) => !input.command.startsWith(`${engine} commit`)).length,
  };
}

/** `runs` are by command. */
export function printPromptCost(title: string, box, runs: Record<string, { main; children }>) {
  const ours = installedLines(box.project);
  const costs = Object.entries(runs).flatMap(([command, run]) =>
    [run.main, ...run.children].map((context) => ({
      name: context.agent ?? `/pan:${command}`,
      ...costOf(context, ours, box.engine),
    })),
  );
  const sum = (key) => costs.reduce((total, cost) => total + cost[key], 0);
  const total = { name: 'in all', prompts: sum('prompts'), answers: sum('answers'), calls: sum('calls') };
  const kilobytes = (bytes: number) => (bytes / 1000).toFixed(1);
  printTable(title, [
    ['context', 'prompt text KB', 'other engine output KB', 'together KB', 'engine calls'],
    ...[...costs, total].map(({ name, prompts, answers, calls }) => [
      name,
      ...[prompts, answers, prompts + answers].map(kilobytes),
      String(calls),
    ]),
  ]);
  console.log(
    "  Prompt text includes the templates, references and learnings in briefs. Other output is JSON and the project's own text, with its headings. Task commits are not counted as calls.",
  );
}
