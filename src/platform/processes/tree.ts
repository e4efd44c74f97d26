// Ends a program together with all that it started.
import type { ChildProcess } from 'node:child_process';
import { onWindows, type Place } from '../environment';
import { listFolder, tolerating } from '../files';
import { linuxStatus } from './identity';
import { runProgram } from './programs';

/**
 * Ends a child's process group, and the descendants that have left it for one of their own. It takes the child
 * and not a number, so that only what this process started can be named.
 */
export function endTree(place: Place, { pid: root, exitCode, signalCode }: ChildProcess): void {
  if (!root) return;
  const isRunning = exitCode === null && signalCode === null;
  if (onWindows) {
    if (isRunning) runProgram(place, 'taskkill', ['/pid', String(root), '/t', '/f']);
    return;
  }
  const family = new Set(isRunning ? [root] : []);
  const children = isRunning ? childrenByParent(place) : new Map<number, number[]>();
  for (const pid of family) for (const child of children.get(pid) ?? []) family.add(child);
  for (const pid of [-root, ...family]) tolerating(['ESRCH', 'EPERM'], () => process.kill(pid, 'SIGKILL'));
}

function childrenByParent(place: Place): Map<number, number[]> {
  const pairs =
    process.platform === 'linux'
      ? listFolder('/proc').flatMap(({ name }) =>
          /^\d+$/.test(name) ? `${name} ${linuxStatus(Number(name)).parent ?? 0}` : [],
        )
      : runProgram(place, '/bin/ps', ['-A', '-o', 'pid=,ppid=']).stdout.toString().split('\n');
  const children = new Map<number, number[]>();
  for (const pair of pairs) {
    const [pid = 0, parent = 0] = pair.trim().split(/\s+/).map(Number);
    if (!children.get(parent)?.push(pid)) children.set(parent, [pid]);
  }
  return children;
}
