// What a person finds in a UAT goes into the ledger like any judge's finding, so that the gate sees it.
import type { DispositionRow, Row } from '../../../planning/findings-file';
import type { Phase } from '../../../planning/phases';
import type { Tree } from '../../../planning/tree';
import { type Uat, uatTally, type UatTest } from '../../../planning/uat';
import type { Answer } from '../../../planning/uat-edit';
import { severityOf } from '../../../planning/verdict';
import { readPhaseVerification } from '../../../planning/verification';
import { oneLine } from '../../../text/lines';
import { checksTriedIn } from '../findings/approval';
import { newFindingId } from '../findings/identity';
import { type Finding, isOpen, phaseFindings, readFindings, UAT_AGENT } from '../findings/ledger';
import { originOf } from '../findings/record';

/** `uat` is the file with the answer in it. */
export function rowsForAnswer(tree: Tree, phase: Phase, uat: Uat, test: UatTest, answer: Answer): Row[] {
  const { findings } = phaseFindings(tree, phase);
  const opening = `UAT test ${test.number} (`;
  const earlier = findings.filter(
    ({ agent, summary, status }) => agent === UAT_AGENT && summary.startsWith(opening) && status !== 'fixed',
  );
  if (answer.result === 'issue') {
    const origin = originOf(tree, phase, UAT_AGENT);
    const summary = oneLine(`${opening}${test.name}): ${answer.reported}`);
    const issue = {
      class: 'defect',
      severity: severityOf(answer.severity) ?? 'high',
      where: uat.path,
      summary,
    } as const;
    const open = earlier.find(isOpen);
    if (open?.summary === summary && open.severity === issue.severity) return [];
    const id =
      open?.id ??
      newFindingId(origin, issue, new Set(readFindings(tree).findings.map((finding) => finding.id)));
    return [{ kind: 'finding', id, verdict_id: '', ...origin, ...issue }];
  }
  const dispose = (
    which: readonly Finding[],
    disposition: 'fixed' | 'decision',
    reason: string,
  ): DispositionRow[] =>
    which.map(({ id }) => ({ kind: 'disposition', id, disposition, reason, auto: true }));
  const checks = uatTally(uat).accepted
    ? checksTriedIn(uat, readPhaseVerification(tree, phase), findings)
    : [];
  return [
    ...dispose(answer.result === 'pass' ? earlier : [], 'fixed', 'The test passed when it was tried again'),
    ...dispose(checks, 'decision', 'The user accepted the phase in its UAT'),
  ];
}
