import { barChart } from '../../../page/bar-chart';
import { dotted, meter, notice, table } from '../../../page/components';
import { abbreviated, dollars, grouped } from '../../../page/figures';
import type { PanelContent } from '../../../page/panels';
import { DAY_MS, isoDay } from '../../../platform/clock';
import { counted } from '../../../text/wording';
import { allTokensOf, type PricedRow, type Sum, sumOf, sumsBy } from '../../telemetry/cost/spending';
import { amount } from '../spend';

const MAX_DAYS = 60;

/** Every day from the first with spending to the last, so that a pause shows as a gap. */
function daysOf(spentOn: readonly string[]): string[] {
  const times = spentOn.map((day) => Date.parse(day)).filter((time) => !Number.isNaN(time));
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const count = times.length > 0 ? Math.min(MAX_DAYS, Math.round((last - first) / DAY_MS) + 1) : 0;
  return Array.from({ length: count }, (_, index) => isoDay(last - (count - 1 - index) * DAY_MS));
}

/** Spending by day and by agent: in dollars, or in tokens where no call has a price. */
export function spendContent(rows: readonly PricedRow[]): PanelContent | undefined {
  if (rows.length === 0) return undefined;
  const total = sumOf(rows);
  const sizeOf = (sum: Sum | undefined): number =>
    !sum ? 0 : total.cost ? (sum.cost ?? 0) : allTokensOf(sum);
  const format = total.cost ? dollars : (tokens: number): string => abbreviated(Math.round(tokens));
  const byDay = sumsBy(rows, ({ ts }) => ts.slice(0, 10));
  const bars = daysOf(Object.keys(byDay)).map((label) => ({ label, value: sizeOf(byDay[label]) }));
  const agents = Object.entries(sumsBy(rows, ({ agent }) => agent)).sort(
    ([, a], [, b]) => sizeOf(b) - sizeOf(a),
  );
  return {
    note: dotted(
      amount(total),
      grouped(counted(total.calls, 'call')),
      `${abbreviated(allTokensOf(total))} tokens`,
    ),
    body: [
      bars.length > 1 && barChart(total.cost ? 'Dollars by day' : 'Tokens by day', bars, format),
      table({
        label: 'Spending by agent',
        rows: agents,
        shown: 4,
        columns: [
          { title: 'Agent', kind: 'text', cell: ([agent]) => agent },
          { title: 'Share', cell: ([, sum]) => meter(sizeOf(sum), sizeOf(total)) },
          { title: 'Cost', kind: 'number', cell: ([, sum]) => amount(sum) },
        ],
      }),
      total.unpriced > 0 &&
        notice(
          'warn',
          `Calls without a price, and not in the dollars: ${grouped(total.unpriced)}.`,
          'Give their models a rate under cost.rates in config.json.',
        ),
    ],
  };
}
