import { join } from 'node:path';
import { commandList } from '../../src/content/command-list';
import { readCommands, readPrompts } from '../../src/content/render';
import { renderTable } from '../../src/text/tables';

const CHECKOUT = join(__dirname, '../..');

function commandsPage(): string {
  const commands = readCommands(CHECKOUT);
  const startable = commands.filter(({ typedOnly }) => !typedOnly).map(({ name }) => `\`${name}\``);
  return `# Commands

<!-- Written by "npm run docs" from the frontmatter in commands/pan/. -->

Commands are typed in your AI host. They are spelled here as in Claude Code; [hosts](hosts.md) gives the other
spellings. Any of them can be interrupted and typed again, and one that is typed at the wrong moment says what to
type instead.

${commandList(commands)}

## Who can start them

The model may start ${startable.join(', ')} by itself. The rest are marked \`typed_only\`: on Claude Code and Codex
only you can start them, and their descriptions are not sent with each request.
`;
}

function agentsPage(): string {
  const rows = readPrompts(CHECKOUT).agents.map(({ name, description, effort, tools }) => [
    `[\`${name}\`](../agents/${name}.md)`,
    description,
    effort,
    tools.join(', '),
  ]);
  return `# Agents

<!-- Written by "npm run docs" from the frontmatter in agents/. -->

An agent is one role, run in a fresh context. Commands start them; you do not. Each begins by running
\`pan-tools brief\`, which you can run too, to see exactly what it is told:

\`\`\`sh
pan-tools brief planner 2
\`\`\`

\`model_overrides\` and \`effort_overrides\` in the [settings](config.md) change one agent's model and effort.

${renderTable(['Agent', 'What it does', 'Effort', 'Tools'], rows)}
`;
}

export function pages(): Record<string, string> {
  return { 'docs/commands.md': commandsPage(), 'docs/agents.md': agentsPage() };
}
