import { withPlace } from '../../../text/located';
import { type Cell, inked, lines, type View } from '../../../text/view';
import type { GateVerdict } from './verdict';

export function letsThrough({ ok, mode }: GateVerdict): boolean {
  return ok || mode === 'warn';
}

/** For a person. Its first line is the one word that scripts read. */
export function gateView(verdict: GateVerdict): View {
  const { phase, facts, reasons, not_checked: unchecked, warnings } = verdict;
  const mark = (check: string, fact: string): Cell => {
    if (verdict.failed_checks.includes(check)) return inked('bad', 'FAIL');
    return fact === 'not checked' ? inked('quiet', '-') : inked('good', 'ok');
  };
  const refusals = reasons.flatMap((reason, index) => [
    withPlace(reason),
    reason.remedy !== reasons[index + 1]?.remedy && inked('quiet', `  -> ${reason.remedy}`),
  ]);
  const why =
    verdict.mode === 'warn' ? 'Would refuse, but the gate is set to warn:' : `Phase ${phase} is not done:`;
  return {
    blocks: [
      lines(letsThrough(verdict) ? inked(verdict.ok ? 'good' : 'warn', 'pass') : inked('bad', 'refuse')),
      {
        indent: 2,
        rows: Object.entries(facts).map(([check, fact]) => [
          mark(check, fact),
          check.replace('_', ' '),
          fact,
        ]),
      },
      { title: inked('strong', why), ...lines(...refusals) },
      { title: inked('warn', 'Worth a look:'), ...lines(...warnings.map(withPlace)) },
      {
        title: inked('strong', 'Not checked:'),
        ...lines(...unchecked.map(({ check, reason }) => `${check.replace('_', ' ')}: ${reason}`)),
      },
    ],
  };
}
