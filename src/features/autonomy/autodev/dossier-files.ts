// The dossier as markdown and as a page.
import {
  badge,
  list,
  preformatted,
  prose,
  type Stat,
  stats,
  table,
  type Tone,
} from '../../../page/components';
import { renderPage } from '../../../page/document';
import { moment } from '../../../page/figures';
import { html } from '../../../page/html';
import { type DrawnPanel, panelGrid } from '../../../page/panels';
import { replaceFile } from '../../../platform/files';
import { slugify } from '../../../text/slug';
import { renderTable } from '../../../text/tables';
import type { ReadContext } from '../../../verb/context';
import { assembleDossier, type Dossier, figuresOf, type Section } from './dossier';
import type { RunFolder } from './run-folder';
import type { RunState } from './state';
import type { RunSummary } from './summary';

export const DOSSIER_FILES = { markdown: 'dossier.md', html: 'dossier.html' };

const NEEDS = 'What needs a person';
export const STATUS_TONES: Readonly<Record<RunSummary['status'], Tone>> = {
  complete: 'good',
  running: 'active',
  stopped: 'warn',
  interrupted: 'warn',
};
const WIDE_COLUMNS = new Set(['Phase', 'Host', 'Outcome', 'Detail', 'Subject']);
const NUMBER_COLUMNS = new Set(['Units', 'Time', 'Tokens', 'Cost']);

export function writeDossier(context: ReadContext, folder: RunFolder, state: RunState): Dossier {
  const dossier = assembleDossier(context, folder, state);
  replaceFile(folder.path(DOSSIER_FILES.markdown), dossierMarkdown(dossier));
  replaceFile(folder.path(DOSSIER_FILES.html), dossierPage(dossier));
  return dossier;
}

const span = ({ started_at: from, updated_at: to }: RunSummary): string =>
  `From ${moment(from)} to ${moment(to)}.`;

/** What hosts and programs printed goes in as code or with its markup escaped, so that it stays text. */
export function dossierMarkdown({ summary, headline, figures, attention, sections }: Dossier): string {
  const plain = (text: string): string => text.replace(/[<[`*]/g, '\\$&');
  const needs = attention.flatMap(({ title, detail, next }) => [
    `### ${title}`,
    detail.replace(/^(?=.)/gm, '    '),
    next,
  ]);
  const parts = [
    `# Unattended run ${summary.run}`,
    `**${headline}** ${span(summary)}`,
    renderTable(Object.keys(figures), [Object.values(figures).map(plain)]),
    `## ${NEEDS}`,
    ...(needs.length > 0 ? needs : ['Nothing.']),
    ...sections.flatMap(({ title, columns, rows }) => [
      `## ${title}`,
      renderTable(
        columns,
        rows.map((row) => row.map(plain)),
      ),
    ]),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

function sectionPanel({ title, columns, rows }: Section): DrawnPanel {
  const body = table({
    label: title,
    rows,
    shown: 60,
    columns: columns.map((name, index) => ({
      title: name,
      cell: (row: readonly string[]) => row[index],
      kind: WIDE_COLUMNS.has(name) ? 'text' : NUMBER_COLUMNS.has(name) ? 'number' : undefined,
    })),
  });
  return { id: slugify(title), title, body, width: columns.includes('Units') ? 'half' : undefined };
}

export function runStats(summary: RunSummary): Stat[] {
  return Object.entries(figuresOf(summary)).map(([label, text]) => {
    const [value, detail] = text.split(/,? (?=of |without )(.*)/, 2);
    return { label, value, detail };
  });
}

function dossierPage({ summary, headline, attention, sections }: Dossier): string {
  const items = attention.map(({ title, detail, next }) => ({
    text: html`<b>${title}</b>${detail && preformatted(detail)}`,
    detail: prose(next),
    tone: 'warn' as const,
  }));
  return renderPage({
    title: `Run ${summary.run}`,
    context: 'Unattended run',
    status: badge(summary.status, STATUS_TONES[summary.status]),
    lead: `${headline} ${span(summary)}`,
    madeBy: 'pan-tools autodev report',
    body: [
      stats(runStats(summary)),
      panelGrid([
        {
          id: 'attention',
          title: NEEDS,
          body: list(items.length > 0 ? items : [{ text: 'Nothing.', tone: 'good' }]),
        },
        ...sections.map(sectionPanel),
      ]),
    ],
  });
}
