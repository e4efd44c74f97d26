import { type Html, html } from './html';

export interface Bar {
  readonly label: string;
  readonly value: number;
}

/** Amounts over time. It is made of boxes rather than SVG, so that its text keeps its size at any width. */
export function barChart(title: string, bars: readonly Bar[], format: (value: number) => string): Html {
  const highest = bars.reduce((most, { value }) => Math.max(most, value), 0);
  const said = ({ label, value }: Bar): string => `${label}: ${format(value)}`;
  const drawn = bars.map(
    (bar) =>
      html`<span title="${said(bar)}">${bar.value > 0 && html`<i style="height:${((100 * bar.value) / highest).toFixed(1)}%"></i>`}</span>`,
  );
  const description = `${title}. ${bars
    .filter(({ value }) => value > 0)
    .map(said)
    .join(', ')}`;
  return html`<div class="chart" role="img" aria-label="${description}">
    <div class="scale"><span>${format(highest)}</span><span>${format(highest / 2)}</span><span>${format(0)}</span></div>
    <div class="bars">${drawn}</div>
    <div class="axis"><span>${bars[0]?.label}</span><span>${bars.length > 1 && bars.at(-1)?.label}</span></div>
  </div>`;
}
