// Keeps the HUD current while agents work.
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { nowMs, timestamp } from '../../../platform/clock';
import { fileFacts, listFolder } from '../../../platform/files';
import { headCommit } from '../../../platform/git';
import { withCleanUp } from '../../../platform/processes/interruption';
import type { OutsideContext } from '../../../verb/context';
import { type PageFlags, publish, type Published, readAfresh } from '../publish';
import { hudView } from './hud';

const LOOK_EVERY_MS = 1000;
/** Uncommitted code and other checkouts bear on the page too, and are too costly to look at each second. */
const REDRAW_EVERY_MS = 30_000;

/** Differs whenever a file below `dir` does, apart from pages and what is hidden. */
function stampOf(dir: string): string {
  const stamps = listFolder(dir).map(({ name, kind }) => {
    if (/^\.|\.html?$/i.test(name)) return '';
    const path = join(dir, name);
    const facts = kind === 'folder' ? undefined : fileFacts(path);
    return `${name}(${facts ? `${facts.size} ${facts.modifiedMs}` : stampOf(path)})`;
  });
  return stamps.join('');
}

/** Runs until it is interrupted or the planning tree is gone. */
export async function watchHud(start: OutsideContext, path: string, flags: PageFlags): Promise<Published> {
  const { project, tree } = start;
  const afresh = (): OutsideContext => readAfresh(start);
  const stampNow = (): string => `${headCommit(project)} ${stampOf(join(project.dir, tree.root.treeDir))}`;
  let [stamp, drawnAt] = [stampNow(), nowMs()];
  let view = await hudView(start, path);
  const first = publish(start, { ...view, live: true }, path, flags);
  start.notify(`Keeping ${path} current. An open page follows by itself; Ctrl-C stops.`);

  const quietly = { ...flags, open: false };
  // The page that is left behind no longer says that it is live.
  const finish = (): unknown => afresh().tree.exists && publish(afresh(), view, path, quietly);
  await withCleanUp(finish, async () => {
    for (await pause(LOOK_EVERY_MS); afresh().tree.exists; await pause(LOOK_EVERY_MS)) {
      const now = stampNow();
      if (now === stamp && nowMs() - drawnAt < REDRAW_EVERY_MS) continue;
      [stamp, drawnAt] = [now, nowMs()];
      const context = afresh();
      view = await hudView(context, path);
      if (afresh().tree.exists && publish(context, { ...view, live: true }, path, quietly).written)
        start.showProgress(`Updated at ${timestamp().slice(11, 19)} UTC`);
    }
  });
  return first;
}
