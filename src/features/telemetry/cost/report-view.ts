// The report for a person at a terminal: where the money went, with a bar for each share.
import { type Block, inked, lines, type View } from '../../../text/view';
import { counted } from '../../../text/wording';
import type { CostReport, Grouping } from './report';
import { caveats, costText, headline, ordered, tokensText } from './report-text';
import { allTokensOf, type Sum } from './spending';

const GROUPS: readonly Grouping[] = ['phase', 'agent', 'model'];
const BAR_WIDTH = 20;

function shares(report: CostReport, by: Grouping): Block {
  const entries = ordered(report, by);
  const sizeOf = (sum: Sum): number => (report.totals.cost_usd > 0 ? (sum.cost ?? 0) : allTokensOf(sum));
  const largest = entries.reduce((most, [, sum]) => Math.max(most, sizeOf(sum)), 0) || 1;
  return {
    title: inked('strong', `By ${by}`),
    numbers: [1, 2, 3],
    spare: [2, 3, 4],
    rows: entries.map(([label, sum]) => [
      label,
      inked(sum.unpriced > 0 ? 'warn' : undefined, costText(sum)),
      inked('quiet', counted(sum.calls, 'call')),
      inked('quiet', `${tokensText(allTokensOf(sum))} tokens`),
      inked('active', '█'.repeat(Math.ceil((sizeOf(sum) / largest) * BAR_WIDTH))),
    ]),
  };
}

export function costView(report: CostReport, only: Grouping | undefined): View {
  const warnings = lines(...caveats(report).map((caveat) => inked('warn', caveat)));
  if (report.totals.calls === 0)
    return {
      blocks: [lines('No such spending is recorded.'), warnings],
      next: { reason: "The hosts' own records may hold some.", command: 'pan-tools cost rebuild --raw' },
    };
  return {
    blocks: [
      lines(inked('strong', headline(report))),
      ...(only ? [only] : GROUPS).map((by) => shares(report, by)),
      warnings,
    ],
    next: { reason: 'The HUD shows it by day, and what is still to come.', command: 'pan-tools hud --open' },
  };
}
