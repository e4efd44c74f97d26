// The parts that every page is made of. Their looks are in stylesheet.ts.
import { type Content, type Html, html, joined, link, type Target } from './html';

export type Tone = 'good' | 'active' | 'warn' | 'bad' | 'quiet';

export function badge(label: Content, tone: Tone = 'quiet'): Html {
  return html`<span class="badge ${tone}">${label}</span>`;
}

export function code(text: Content): Html {
  return html`<code>${text}</code>`;
}

/** Something to type. One click selects all of it. */
export function command(line: string): Html {
  return html`<code class="command">${line}</code>`;
}

export function muted(text: Content): Html {
  return html`<span class="muted">${text}</span>`;
}

/** A line with a smaller one under it. */
export function detailed(main: Content, detail: Content): Html {
  return html`${main}${detail ? html`<small>${detail}</small>` : ''}`;
}

export function paragraph(text: Content): Html {
  return html`<p>${text}</p>`;
}

/** A line or two in small type. What does not fit is cut, so say it in full elsewhere. */
export function remark(text: Content): Html {
  return html`<p class="remark">${text}</p>`;
}

export function subheading(text: Content): Html {
  return html`<h3>${text}</h3>`;
}

const CODE_OR_BOLD = /(`[^`\n]{1,300}`|\*\*[^*\n]{1,300}\*\*)/;

/** Text from a markdown file: `code` and **bold** are shown as such, and all else as it was typed. */
export function prose(text: string): Html {
  const styled = (part: string): Html =>
    part.startsWith('`') ? code(part.slice(1, -1)) : html`<b>${prose(part.slice(2, -2))}</b>`;
  return html`${text.split(CODE_OR_BOLD).map((part, index) => (index % 2 ? styled(part) : part))}`;
}

/** Output of a program, with its line breaks. */
export function preformatted(text: string): Html {
  return html`<pre>${text}</pre>`;
}

/** What a panel says when it has nothing to show, and the command that would change that. */
export function empty(message: Content, next?: string): Html {
  return html`<p class="empty">${message} ${next && command(next)}</p>`;
}

export function notice(tone: Tone, message: Content, detail?: Content): Html {
  return html`<p class="notice ${tone}">${detailed(message, detail)}</p>`;
}

export function disclosure(summary: Content, body: Content): Html {
  return html`<details><summary>${summary}</summary>${body}</details>`;
}

export function meter(part: number, whole: number, tone: Tone = 'active'): Html {
  const percent = whole > 0 ? Math.min(100, Math.round((100 * part) / whole)) : 0;
  return html`<span class="meter ${tone}"><i style="width:${percent}%"></i></span>`;
}

/** One segment for each thing, such as the phases of a milestone. */
export function segments(parts: readonly { readonly label: string; readonly tone: Tone }[]): Html {
  const drawn = parts.map(({ label, tone }) => html`<i class="${tone}" title="${label}"></i>`);
  return html`<span class="segments${parts.length > 40 && ' dense'}">${drawn}</span>`;
}

export interface Stat {
  readonly label: string;
  readonly value: Content;
  readonly detail?: Content;
  readonly tone?: Tone | undefined;
}

/** A row of headline figures. */
export function stats(figures: readonly Stat[]): Html {
  return html`<div class="stats">${figures.map((stat) => html`<div><span class="label">${stat.label}</span>${figure(stat)}</div>`)}</div>`;
}

export function figure({ value, detail, tone }: Omit<Stat, 'label'>): Html {
  return html`<p class="figure ${tone}">${detailed(html`<strong>${value}</strong>`, detail)}</p>`;
}

/** Names and their values. One without a value is left out. */
export function facts(values: Readonly<Record<string, Content>>): Html {
  const given = Object.entries(values).filter(([, value]) => value || value === 0);
  return html`<dl class="facts">${given.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`;
}

export interface Item {
  readonly text: Content;
  readonly detail?: Content;
  /** Shown at the far end: a date, an amount. */
  readonly aside?: Content;
  readonly tone?: Tone | undefined;
}

/** Entries past the first `shown` are folded away. A `timeline` joins its entries with a line. */
export function list(items: readonly Item[], { shown = Infinity, timeline = false } = {}): Html {
  const entry = ({ text, detail, aside, tone = 'quiet' }: Item): Html =>
    html`<li class="${tone}"><div>${detailed(text, detail)}</div>${aside ? muted(aside) : ''}</li>`;
  return folded(
    items,
    shown,
    (some) => html`<ul class="list${timeline && ' timeline'}">${some.map(entry)}</ul>`,
  );
}

function folded<T>(all: readonly T[], shown: number, draw: (some: readonly T[]) => Html): Html {
  // Hiding one entry behind a line of its own would save nothing.
  if (all.length <= shown + 1) return draw(all);
  return html`${draw(all.slice(0, shown))}${disclosure(`${all.length - shown} more`, draw(all.slice(shown)))}`;
}

export interface Column<Row> {
  readonly title: string;
  /** Nothing is shown as a dash, and a column of nothing is left out. */
  readonly cell: (row: Row) => Content;
  /** `text` takes the spare width, `note` wraps in a little, `number` is set to the right. Others never wrap. */
  readonly kind?: 'text' | 'note' | 'number';
}

export interface Table<Row> {
  /** What a screen reader calls it. */
  readonly label: string;
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
  /** Rows past this many are folded away. */
  readonly shown?: number;
  /** Lets a link point at the row. */
  readonly idOf?: (row: Row) => string;
}

export function table<Row>({ label, columns: offered, rows, shown = Infinity, idOf }: Table<Row>): Html {
  const columns = offered.filter(({ cell }) => rows.some((row) => html`${cell(row)}`.toString()));
  const classes = columns.map(({ kind }) => kind && html` class="${kind}"`);
  const head = columns.map(({ title }, index) => html`<th${classes[index]}>${title}</th>`);
  // A phone shows no headings, and a bare number needs its own.
  const labels = columns.map(({ kind, title }) => kind === 'number' && html` data-label="${title}"`);
  const line = (row: Row): Html =>
    html`<tr${idOf && html` id="${idOf(row)}"`}>${columns.map(({ cell }, index) => html`<td${classes[index]}${labels[index]}>${cell(row)}</td>`)}</tr>`;
  return folded(rows, shown, (some) =>
    scrolling(label, html`<table><thead><tr>${head}</tr></thead><tbody>${some.map(line)}</tbody></table>`),
  );
}

/** What is too wide scrolls by itself, by keyboard too, and the page stays put. */
function scrolling(label: string, body: Content): Html {
  return html`<div class="scroll" role="group" aria-label="${label}" tabindex="0">${body}</div>`;
}

/** What the dashed lines of a graph mean. */
export function legend(entries: readonly { readonly label: Content; readonly tone: Tone }[]): Html {
  return html`<p class="legend">${entries.map(({ label, tone }) => html`<span class="${tone}">${label}</span>`)}</p>`;
}

/** Short things on one line. Empty ones are left out. */
export function dotted(...parts: readonly Content[]): Html {
  return joined(parts, ' · ');
}

export interface NamedLink {
  readonly label: string;
  readonly target: Target;
}

export function navigation(label: string, links: readonly NamedLink[]): Html {
  return html`<nav aria-label="${label}">${links.map((entry) => link(entry.target, entry.label))}</nav>`;
}
