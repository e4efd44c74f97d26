import { withPlace } from '../../../text/located';
import { aligned } from '../../../text/wording';
import type { GateVerdict } from './verdict';

export function letsThrough({ ok, mode }: GateVerdict): boolean {
  return ok || mode === 'warn';
}

/** For a person. Its first line is the one word that scripts read. */
export function gateReport(verdict: GateVerdict): string {
  const { facts, reasons, not_checked: unchecked, warnings } = verdict;
  const mark = (check: string, fact: string): string =>
    verdict.failed_checks.includes(check) ? 'FAIL' : fact === 'not checked' ? '-' : 'ok';
  const checks = Object.entries(facts).map(([check, fact]) => [
    mark(check, fact),
    check.replace('_', ' '),
    fact,
  ]);
  const list = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [[title, ...lines.map((line) => `  ${line}`)].join('\n')] : [];
  const refusals = reasons.flatMap((reason, index) => [
    withPlace(reason),
    ...(reason.remedy === reasons[index + 1]?.remedy ? [] : [`  -> ${reason.remedy}`]),
  ]);
  return [
    letsThrough(verdict) ? 'pass' : 'refuse',
    aligned(checks, '  '),
    ...list(
      verdict.mode === 'warn'
        ? 'Would refuse, but the gate is set to warn:'
        : `Phase ${verdict.phase} is not done:`,
      refusals,
    ),
    ...list('Worth a look:', warnings.map(withPlace)),
    ...list(
      'Not checked:',
      unchecked.map(({ check, reason }) => `${check.replace('_', ' ')}: ${reason}`),
    ),
  ].join('\n\n');
}
