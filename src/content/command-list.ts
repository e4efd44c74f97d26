// The commands as `/pan:help` and the manual list them, from their own frontmatter.
import type { Command } from '../hosts/host';
import { renderTable } from '../text/tables';

/** What a command's `group` may be, in the order of a project's life. One without a group comes last. */
export const COMMAND_GROUPS = {
  start: 'Starting',
  phase: 'Building a phase',
  everyday: 'Every day',
  roadmap: 'Changing the roadmap',
  milestone: 'Milestones',
  upkeep: 'Upkeep',
  more: 'More',
} as const;

export type CommandGroup = keyof typeof COMMAND_GROUPS;
export type ListedCommand = Command & { readonly group: CommandGroup };

export function commandList(commands: readonly ListedCommand[]): string {
  const sections = Object.entries(COMMAND_GROUPS).flatMap(([group, title]) => {
    const rows = commands
      .filter((command) => command.group === group)
      .map(({ name, argumentHint, description }) => [
        `\`/pan:${name}${argumentHint ? ` ${argumentHint}` : ''}\``,
        description,
      ]);
    return rows.length > 0 ? `## ${title}\n\n${renderTable(['Command', 'What it does'], rows)}` : [];
  });
  return sections.join('\n\n');
}
