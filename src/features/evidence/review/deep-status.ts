// Which parts of a deep review are still to be done, so that an interrupted or repeated one does no work twice.
import type { Phase } from '../../../planning/phases';
import type { ReadContext } from '../../../verb/context';
import { phaseFindings } from '../findings/ledger';
import type { Reporter } from '../findings/report';
import { judgeStanding } from '../findings/standing';
import { CROSS_REVIEWER } from './cross-prompt';
import { crossFamilyHost } from './cross-family';
import { reviewScope } from './scope';

export interface DeepStatus {
  readonly phase: string;
  /** How many files there are to review. */
  readonly files: number;
  /** The first judges that have no verdict on the code as it is. They can work at once. */
  readonly due: readonly Reporter[];
  readonly cross_family_due: boolean;
  /** It reads the others' reports, so it comes after them and again after any new one. */
  readonly meta_due: boolean;
}

export function deepStatus(context: ReadContext, phase: Phase): DeepStatus {
  const isDue = (judge: Reporter): boolean => {
    const { report, coversCode } = judgeStanding(context, phase, judge);
    return report !== 'recorded' || !coversCode();
  };
  const { files, deleted } = reviewScope(context, phase);
  const first: readonly Reporter[] = ['pan-reviewer', 'pan-hardener'];
  const due = first.filter(isDue);
  const crossIsDue = crossFamilyHost(context.tree) !== undefined && isDue(CROSS_REVIEWER);
  const judges = new Set<string>([...first, CROSS_REVIEWER, 'pan-meta-reviewer']);
  const last = phaseFindings(context.tree, phase).verdicts.findLast(({ agent }) => judges.has(agent));
  return {
    phase: phase.padded,
    files: files.length + deleted.length,
    due,
    cross_family_due: crossIsDue,
    meta_due:
      due.length > 0 || crossIsDue || last?.agent !== 'pan-meta-reviewer' || isDue('pan-meta-reviewer'),
  };
}
