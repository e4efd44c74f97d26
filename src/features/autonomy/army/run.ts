// The count of one run: every step and agent that the engine has handed out. It belongs to this checkout,
// and lies outside the journal, so that `undo` cannot take a count back.
import { PanError } from '../../../error';
import { nowMs } from '../../../platform/clock';
import { readText, replaceFile } from '../../../platform/files';
import { withLock } from '../../../store/lock';
import { preparePrivateFolder, privatePath, type Store } from '../../../store/store';
import { isList, tryJsonRecord } from '../../../text/data';
import type { OutsideContext } from '../../../verb/context';
import { armyRunPath } from '../../lifecycle/next/campaign';

export const RUN_FORMAT = 1;

export interface Handed {
  readonly phase: string;
  readonly step: string;
  readonly reason: string;
  readonly agents: readonly string[];
  /** 1 for what the user's session starts, 2 for what a conductor does. */
  readonly depth: 1 | 2;
  readonly points: number;
}

export interface Run {
  readonly v: typeof RUN_FORMAT;
  readonly kind: 'campaign' | 'hierarchical';
  /** The one phase that it is limited to. */
  readonly phase: string | null;
  /** The branch that a campaign's work is for. */
  readonly into: string | null;
  readonly scheduled: boolean;
  readonly started_at: string;
  readonly ended_at: string | null;
  readonly handed: readonly Handed[];
}

type Whereabouts = Pick<Store, 'projectDir' | 'treeDir'>;

const JUST_NOW_MS = 10 * 60_000;

export function readRun(store: Whereabouts): Run | undefined {
  const source = readText(armyRunPath(store));
  if (source === undefined) return undefined;
  const run = tryJsonRecord(source);
  if (run?.v === RUN_FORMAT && isList(run.handed)) return run as unknown as Run;
  throw new PanError(
    'army_run_unreadable',
    `${armyRunPath(store)} cannot be read, so nothing can be counted.`,
    {
      remedy: 'Delete it. No work is lost; the counts begin again.',
    },
  );
}

/** Whether going on with this phase uncounted would pass a cap that has just stopped it, or build it twice. */
export function holdsPhase(run: Run | undefined, phase: string): boolean {
  if (!run) return false;
  const isAtWork = !run.ended_at || nowMs() - Date.parse(run.ended_at) < JUST_NOW_MS;
  return isAtWork || (run.kind === 'campaign' && handedFor(run, phase).length > 0);
}

export function requireOpen(run: Run | undefined): Run {
  if (run && !run.ended_at) return run;
  throw new PanError('no_army_run', 'No run is under way.', {
    remedy: 'The user begins one with /pan:army or /pan:exec-phase --hierarchical.',
  });
}

/** Conductors ask at the same time, so each is counted before the next is answered. */
export function changeRun<T extends { readonly run: Run }>(
  { store, dryRun }: OutsideContext,
  change: (run: Run | undefined) => T,
): T {
  if (dryRun) return change(readRun(store));
  preparePrivateFolder(store);
  return withLock(privatePath(store, 'army-lock'), () => {
    const changed = change(readRun(store));
    replaceFile(armyRunPath(store), `${JSON.stringify(changed.run)}\n`);
    return changed;
  });
}

export const handedFor = ({ handed }: Run, phase: string): Handed[] =>
  handed.filter((one) => one.phase === phase);
export const agentsIn = (handed: readonly Handed[]): string[] => handed.flatMap(({ agents }) => agents);
export const pointsIn = (handed: readonly Handed[]): number =>
  handed.reduce((sum, { points }) => sum + points, 0);
