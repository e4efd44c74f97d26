import { oneLine } from '../../../text/lines';
import { withPlace } from '../../../text/located';
import { aligned, counted } from '../../../text/wording';
import {
  type CheckGroup,
  type CheckReport,
  errorsIn,
  type Finding,
  findingsIn,
  outcomeOf,
} from './check-report';

const MARKS = { fail: 'FAIL', warn: 'warn', skip: '-', ok: 'ok' };

/** One line that a terminal shows as it stands. */
export function printable(text: string): string {
  return oneLine(text).replace(/(?!\t)\p{Cc}/gu, '\uFFFD');
}

export function headline(report: CheckReport): string {
  const findings = findingsIn(report);
  const errors = errorsIn(findings).length;
  return `${report.ok ? 'pass' : 'fail'}: ${counted(errors, 'error')}, ${counted(findings.length - errors, 'warning')}`;
}

export function checkLines({ title, notice, checks }: CheckGroup): string {
  const rows = checks.map((check) => [MARKS[outcomeOf(check)], check.name, check.fact].map(printable));
  const unchecked = checks.flatMap(({ name, unchecked: reasons = [] }) =>
    reasons.map((reason) => `  not checked, ${name}: ${printable(reason)}`),
  );
  return [
    printable(title),
    ...(notice ? [`  ! ${printable(notice)}`] : []),
    aligned(rows, '  '),
    ...unchecked,
  ].join('\n');
}

export function findingLines(findings: readonly Finding[]): string[] {
  return findings.flatMap((finding, index) => [
    printable(`${finding.severity} ${finding.code} ${withPlace(finding)}`),
    ...(finding.remedy && finding.remedy !== findings[index + 1]?.remedy
      ? [`  -> ${printable(finding.remedy)}`]
      : []),
  ]);
}

/** For a person. Its first word is the one that scripts read. */
export function asPlainText(report: CheckReport): string {
  return [headline(report), ...report.groups.map(checkLines), findingLines(findingsIn(report)).join('\n')]
    .filter(Boolean)
    .join('\n\n');
}
