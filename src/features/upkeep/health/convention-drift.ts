// What `--drift` adds: the verdict of `drift-check` on the uncommitted changes.
import { orDamage, PanError } from '../../../error';
import { counted } from '../../../text/wording';
import type { ReadContext } from '../../../verb/context';
import { driftCheck } from '../../evidence/conventions/verbs';
import type { Issue } from './finding';

interface DriftStatus {
  readonly verdict: string;
  readonly violation_count?: number;
  readonly detail?: string;
}

const ISSUES: Readonly<Record<string, Pick<Issue, 'code' | 'level'>>> = {
  high: { code: 'DRIFT_HIGH', level: 'warning' },
  medium: { code: 'DRIFT_MEDIUM', level: 'info' },
};

export function checkDrift(context: ReadContext): { drift_status: DriftStatus; issues: Issue[] } {
  const { run } = driftCheck as { run: (input: object, context: ReadContext) => DriftStatus };
  const status = orDamage(() => run({ threshold: 0.5 }, context));
  if (status instanceof PanError)
    return { drift_status: { verdict: 'skipped', detail: status.message }, issues: [] };
  const kind = ISSUES[status.verdict];
  const problem = `The changes go against the project's conventions in ${counted(status.violation_count ?? 0, 'place')}.`;
  return {
    drift_status: status,
    issues: kind ? [{ ...kind, problem, remedy: 'Run "pan-tools drift-check --raw" to see them.' }] : [],
  };
}
