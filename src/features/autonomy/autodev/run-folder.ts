// A run's files, in autodev/<run>/ of the planning tree.
import { join } from 'node:path';
import { PanError } from '../../../error';
import { isoTime, nowMs } from '../../../platform/clock';
import {
  appendText,
  exists,
  fileFacts,
  listFolder,
  makeFolder,
  readBytes,
  replaceFile,
  textOfFile,
  writeFile,
} from '../../../platform/files';
import type { Store } from '../../../store/store';
import { jsonFileText, tryJson } from '../../../text/data';
import { RUN_FORMAT, type RunEvent } from './events';
import { RunState } from './state';

export type Site = Pick<Store, 'projectDir' | 'treeDir'>;

const RUNS = 'autodev';
const BLACK_BOX = 'blackbox.jsonl';

export class RunFolder {
  /** From the project's root. */
  readonly shown: string;

  constructor(
    readonly site: Site,
    readonly id: string,
  ) {
    this.shown = `${site.treeDir}/${RUNS}/${id}`;
  }

  path(name: string): string {
    return join(this.site.projectDir, this.shown, name);
  }

  /** Undefined if it is absent, or was cut short. */
  readJson<T>(name: string): T | undefined {
    return parsed<T>(textOfFile(this.path(name)));
  }

  writeJson(name: string, value: object): void {
    replaceFile(this.path(name), jsonFileText(value));
  }

  changedAt(): number {
    return fileFacts(this.path(BLACK_BOX))?.modifiedMs ?? 0;
  }

  append(event: RunEvent): void {
    appendText(this.path(BLACK_BOX), `${JSON.stringify(event)}\n`);
  }

  /** A kill may have left half a row, which would spoil the next. */
  closeTornRow(): void {
    if (readBytes(this.path(BLACK_BOX))?.at(-1) !== 0x0a) appendText(this.path(BLACK_BOX), '\n');
  }

  /** `beforeEach` sees the state as it was when each event came. */
  readState(beforeEach?: (state: RunState, event: RunEvent) => void): RunState {
    const lines = readBytes(this.path(BLACK_BOX))?.toString().trim().split('\n') ?? [];
    const [first, ...events] = lines.flatMap((line) => parsed<RunEvent>(line) ?? []);
    if (first?.type !== 'started' || first.format !== RUN_FORMAT) {
      throw new PanError(
        'run_unreadable',
        `${this.shown}/${BLACK_BOX} is damaged, or from a later version of PAN.`,
        {
          remedy: 'Update PAN, or start a new run with "pan-tools autodev run".',
        },
      );
    }
    const state = new RunState(first);
    for (const event of events) {
      beforeEach?.(state, event);
      state.apply(event);
    }
    return state;
  }
}

function parsed<T>(text: string): T | undefined {
  return (tryJson(text) ?? undefined) as T | undefined;
}

/** Oldest first. */
export function allRuns(site: Site): RunFolder[] {
  return listFolder(join(site.projectDir, site.treeDir, RUNS))
    .filter(({ name }) => /^\d{4}-\d{8}-\d{4}$/.test(name))
    .map(({ name }) => new RunFolder(site, name))
    .filter((run) => exists(run.path(BLACK_BOX)));
}

/** By its name or its number. Without either, the latest. */
export function requireRun(site: Site, name?: string): RunFolder {
  const runs = allRuns(site);
  const run = runs.findLast(({ id }) => !name || id === name || Number.parseInt(id) === Number(name));
  if (run) return run;
  const names = runs.slice(-5).map(({ id }) => id);
  throw new PanError(
    'run_not_found',
    name ? `There is no run "${name}".` : 'There has been no unattended run here.',
    {
      remedy:
        names.length > 0 ? `The latest are: ${names.join(', ')}.` : 'Start one with "pan-tools autodev run".',
    },
  );
}

/** Runs are numbered, so that their order does not hang on the clock. Their records stay out of git. */
export function createRun(site: Site, started: RunEvent): RunFolder {
  const number = Number.parseInt(allRuns(site).at(-1)?.id ?? '0') + 1;
  const time = isoTime(nowMs()).slice(0, 16).replace(/[-:]/g, '').replace('T', '-');
  const run = new RunFolder(site, `${String(number).padStart(4, '0')}-${time}`);
  makeFolder(run.path('.'));
  if (!exists(run.path('../.gitignore'))) writeFile(run.path('../.gitignore'), '*\n');
  replaceFile(run.path(BLACK_BOX), `${JSON.stringify(started)}\n`);
  return run;
}
