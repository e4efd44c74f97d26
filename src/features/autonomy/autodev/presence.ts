// Whether a run is going on, what it is doing, and the ways to ask it to stop.
import { PanError } from '../../../error';
import { nowMs } from '../../../platform/clock';
import { exists, removeFile } from '../../../platform/files';
import { isRunning, ownIdentity, type ProcessIdentity } from '../../../platform/processes/identity';
import { withLock } from '../../../store/lock';
import { preparePrivateFolder, privatePath } from '../../../store/store';
import { isAborted } from '../abort';
import { type Halt, NO_SPEND, type Spend } from './events';
import { allRuns, type RunFolder, type Site } from './run-folder';

const PULSE = 'live.json';
const STOP_REQUEST = 'stop.json';
/** A process that cannot be asked counts as dead when it has been silent for this long. */
const SILENCE_MS = 120_000;

/** Written every second, so that a kill loses no more than that of a unit's time and spend. */
export interface Pulse {
  readonly process: ProcessIdentity;
  readonly at: number;
  readonly doing: string;
  /** The unit that is under way, and what it has taken so far. */
  readonly unit: number | null;
  readonly spend: Spend;
}

export const lastPulse = (run: RunFolder): Pulse | undefined => run.readJson<Pulse>(PULSE);

/** What a unit that has not ended had taken when it was last heard of. */
export function spendOf(unit: { readonly number: number } | undefined, pulse: Pulse | undefined): Spend {
  return pulse && pulse.unit === unit?.number ? pulse.spend : NO_SPEND;
}

export function writePulse(run: RunFolder, pulse: Omit<Pulse, 'process' | 'at'>): void {
  run.writeJson(PULSE, { process: ownIdentity(), at: nowMs(), ...pulse });
}

export function isAlive(pulse: Pulse | undefined): pulse is Pulse {
  if (!pulse) return false;
  const isRecent = nowMs() - pulse.at < SILENCE_MS;
  if (pulse.process.realm !== ownIdentity().realm) return isRecent;
  // Without a time of birth, the id may since have gone to another process.
  return isRunning(pulse.process) && (pulse.process.birth !== '' || isRecent);
}

export function refuseIfRunning(site: Site): void {
  const run = allRuns(site).at(-1);
  const pulse = run && lastPulse(run);
  if (!run || !isAlive(pulse)) return;
  throw new PanError(
    'run_in_progress',
    `Run ${run.id} is working on this tree, as process ${pulse.process.pid}.`,
    {
      remedy: `In ${site.projectDir}, watch it with "pan-tools autodev status" or end it with "pan-tools autodev stop".`,
      data: { run: run.id },
    },
  );
}

/** Makes this process the one that works on the tree, in the run that `open` gives. */
export function claimTree(site: Site, open: () => RunFolder): RunFolder {
  preparePrivateFolder(site);
  return withLock(privatePath(site, 'autodev-lock'), () => {
    refuseIfRunning(site);
    const run = open();
    removeFile(run.path(STOP_REQUEST));
    writePulse(run, { doing: 'starting', unit: null, spend: NO_SPEND });
    return run;
  });
}

export const release = (run: RunFolder): void => removeFile(run.path(PULSE));

export function askToStop(site: Site, { now, dryRun }: { now: boolean; dryRun: boolean }): RunFolder {
  const run = allRuns(site).at(-1);
  if (!run || !isAlive(lastPulse(run))) {
    throw new PanError('not_running', `No unattended run is working in ${site.projectDir}.`, {
      remedy: 'Ask for its status to see how the last one ended.',
    });
  }
  if (!dryRun) run.writeJson(STOP_REQUEST, { now });
  return run;
}

export function haltOf(run: RunFolder): Halt | null {
  if (isAborted(run.site)) return 'abort_file';
  return exists(run.path(STOP_REQUEST)) ? 'requested' : null;
}

/** An ordinary request lets the unit that is under way finish. */
export function mustHaltNow(run: RunFolder): boolean {
  return isAborted(run.site) || run.readJson<{ now: boolean }>(STOP_REQUEST)?.now === true;
}
