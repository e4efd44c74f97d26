// How an experiment's latest run stands. It is worked out from that run's black box.
import { join } from 'node:path';
import { DEFAULT_TREE } from '../../../planning/root';
import { replaceFile } from '../../../platform/files';
import { jsonFileText } from '../../../text/data';
import { aligned } from '../../../text/wording';
import { figuresOf } from '../autodev/dossier';
import type { StopReason } from '../autodev/events';
import { allRuns } from '../autodev/run-folder';
import { type RunSummary, summarize } from '../autodev/summary';
import { type Check, checksOf } from './evaluator';
import { EXPERIMENT_FORMAT, siteOf } from './experiment';

type Ending =
  | 'success'
  | 'evaluator_done'
  | 'incomplete'
  | 'timeout'
  | 'circuit_breaker'
  | 'manual'
  | 'error';

export interface Standing {
  readonly v: number;
  readonly experiment_id: string;
  readonly path: string;
  readonly status: 'ready' | 'running' | 'interrupted' | 'done' | 'incomplete' | 'failed';
  readonly stop_reason: Ending | null;
  /** What `experiment run` ended with. */
  readonly exit_code: number | null;
  readonly run: RunSummary | null;
  readonly evaluator: readonly Check[];
}

/** The other reasons are caps and questions, which leave it incomplete. */
const ENDINGS: Partial<Record<StopReason, Ending>> = {
  complete: 'success',
  max_time: 'timeout',
  no_progress: 'circuit_breaker',
  requested: 'manual',
  abort_file: 'manual',
  gate_bypassed: 'error',
  no_host: 'error',
  error: 'error',
};

const STATUSES: Readonly<Record<Ending, Standing['status']>> = {
  success: 'done',
  evaluator_done: 'done',
  incomplete: 'incomplete',
  manual: 'incomplete',
  timeout: 'failed',
  circuit_breaker: 'failed',
  error: 'failed',
};

export function standingOf(slug: string, dir: string): Standing {
  const folder = allRuns(siteOf(dir)).at(-1);
  const run = folder ? summarize(folder, folder.readState()) : null;
  const known = { v: EXPERIMENT_FORMAT, experiment_id: slug, path: dir };
  const details = { run, evaluator: folder ? checksOf(folder) : [] };
  if (!run?.stop_reason) {
    const status = !run ? 'ready' : run.status === 'running' ? 'running' : 'interrupted';
    return { ...known, status, stop_reason: null, exit_code: null, ...details };
  }
  const byLoop = ENDINGS[run.stop_reason] ?? 'incomplete';
  const ending = byLoop === 'success' && run.options.task?.goal ? 'evaluator_done' : byLoop;
  return {
    ...known,
    status: STATUSES[ending],
    stop_reason: ending,
    exit_code: byLoop === 'success' ? 0 : 1,
    ...details,
  };
}

/** For scripts, and for the harvest. PAN never reads it back. */
export function saveStanding(standing: Standing): Standing {
  replaceFile(join(standing.path, DEFAULT_TREE, 'run-state.json'), jsonFileText(standing));
  return standing;
}

export function standingText({
  experiment_id: slug,
  path,
  status,
  stop_reason: ending,
  run,
}: Standing): string {
  const why = ending && ending !== status ? ` (${ending.replace('_', ' ')})` : '';
  const parts = [
    `Experiment ${slug}: ${status}${why}${run?.doing ? `, ${run.doing}` : ''}`,
    aligned(Object.entries({ Folder: path, ...(run && figuresOf(run)) }), '  '),
    run?.detail,
    ...(run?.needs_person.map(({ detail }) => detail) ?? []),
  ];
  return parts.filter(Boolean).join('\n\n');
}
