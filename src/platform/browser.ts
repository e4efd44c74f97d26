import { pathToFileURL } from 'node:url';
import { onWindows, type Place } from './environment';
import { childProcesses } from './processes/programs';

/** Hands a file to the user's browser, and does not wait for it. False if nothing could be started. */
export function openInBrowser({ dir, env }: Place, file: string): boolean {
  const usual = onWindows ? 'explorer.exe' : process.platform === 'darwin' ? 'open' : 'xdg-open';
  const child = childProcesses().spawn(env.BROWSER || usual, [pathToFileURL(file).href], {
    cwd: dir,
    env,
    stdio: 'ignore',
    detached: true,
  });
  // A program that is not there has no id, which says the same as this event and says it at once.
  child.on('error', () => undefined).unref();
  return child.pid !== undefined;
}
