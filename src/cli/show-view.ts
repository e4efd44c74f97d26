import { spell } from '../content/spelling';
import type { PlanningRoot } from '../planning/root';
import type { Environment } from '../platform/environment';
import { renderView, type Screen, type View } from '../text/view';
import { treeFlag } from '../verb/tree-flag';

/** `columns` is undefined for a pipe or a file. */
function screenOf(columns: number | undefined, { NO_COLOR, FORCE_COLOR, TERM }: Environment): Screen {
  const wantsColour = FORCE_COLOR
    ? !['0', 'false'].includes(FORCE_COLOR)
    : columns !== undefined && TERM !== 'dumb';
  // A terminal that has never been given a size says that it is 0 wide.
  return { columns: columns || Infinity, colour: wantsColour && !NO_COLOR };
}

/** The command at its end is spelled so that it runs as written: on this host, and on the same tree. */
export function showView(
  view: View,
  root: PlanningRoot,
  columns: number | undefined,
  env: Environment,
): string {
  const line = view.next?.command;
  const command = line && spell(line.startsWith('pan-tools ') ? line + treeFlag(root) : line);
  return renderView({ ...view, next: { ...view.next, command } }, screenOf(columns, env));
}
