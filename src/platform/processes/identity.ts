// Names a process so that another one can tell later whether it is still running.
import { systemCode } from '../../error';
import { operatingSystem } from '../environment';
import { readBytes, readLink, tolerating } from '../files';

export interface ProcessIdentity {
  readonly pid: number;
  /** The machine and, on Linux, the PID namespace: a process id means nothing outside them. */
  readonly realm: string;
  /** Tells a process from a later one that was given its id. Empty where the system does not say. */
  readonly birth: string;
}

const UNREADABLE = ['ENOENT', 'EACCES', 'EPERM', 'EINVAL', 'ESRCH'];

export function linuxStatus(pid: number): { state?: string; parent?: string; birth?: string } {
  const stat = tolerating(UNREADABLE, () => readBytes(`/proc/${pid}/stat`))?.toString() ?? '';
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return { state: fields[0], parent: fields[1], birth: fields[19] };
}

export function ownIdentity(): ProcessIdentity {
  const namespace = tolerating(UNREADABLE, () => readLink('/proc/self/ns/pid')) ?? '';
  const realm = `${operatingSystem().hostname()}${namespace}`.replace(/\W/g, '');
  return { pid: process.pid, realm, birth: linuxStatus(process.pid).birth ?? '' };
}

/** Only meaningful for a process of this realm. */
export function isRunning({ pid, birth }: ProcessIdentity): boolean {
  // The id comes from a file, and 0 or less would name a whole group of processes.
  if (!Number.isInteger(pid) || pid <= 0) return false;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (systemCode(error) !== 'EPERM') return false;
  }
  const status = linuxStatus(pid);
  return status.state !== 'Z' && (!birth || !status.birth || status.birth === birth);
}
