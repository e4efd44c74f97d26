// Research files: the questions that were asked, their answers, and the claims that those rest on.
import { listItems, outerItems, wholeItemText } from '../text/list-items';
import { findSection, type LineRange, type Markdown, textOf } from '../text/markdown';
import { columnIndex, type Table, tablesIn } from '../text/tables';

export interface Claim {
  readonly line: number;
  readonly claim: string;
  readonly type: string;
  readonly source: string;
  readonly checked: string;
}

export interface Question {
  readonly line: number;
  /** Its own, or else its place among the questions. */
  readonly number: number;
  readonly text: string;
}

export interface ResearchAnswer {
  readonly line: number;
  readonly number: number | undefined;
  readonly question: string;
  readonly answer: string;
  /** Undefined where the form has no place for one. */
  readonly source: string | undefined;
}

export interface Alternative {
  readonly line: number;
  readonly name: string;
  readonly source: string;
}

const NUMBERED = /^\W{0,4}(?:Q(?:uestion)?[ -]?(\d{1,3})\b|(\d{1,3})(?:[.):]|\W*$))[\s*_.):—–-]*/i;

function numbered(text: string): { number: number | undefined; text: string } {
  const [opening = '', lettered, plain] = NUMBERED.exec(text) ?? [];
  return { number: Number(lettered ?? plain) || undefined, text: text.slice(opening.length).trim() };
}

/** Each row as its line and a reader of its cells by the title of their column. */
function rowsOf(tables: readonly Table[]): { line: number; cell: (title: RegExp) => string | undefined }[] {
  return tables.flatMap((table) => {
    const columns = new Map<string, number>();
    return table.rows.map(({ line, cells }) => ({
      line: line.index + 1,
      cell(title) {
        const column = columns.get(title.source) ?? columnIndex(table, title);
        columns.set(title.source, column);
        return column < 0 ? undefined : (cells[column]?.text ?? '');
      },
    }));
  });
}

const SOURCE = /^(?:source|url|evidence|link)/;
const NUMBER = /^(?:#|no\.?|id|q)$/;
const QUESTION = /^question/;

/** Undefined if the file has no table of claims. */
export function readClaims(document: Markdown): Claim[] | undefined {
  const section = findSection(document, 'claims');
  const tables = tablesIn(document, section ?? document).filter(
    (table) => section ?? columnIndex(table, /^claims?$/) >= 0,
  );
  if (tables.length === 0) return undefined;
  return rowsOf(tables).map(({ line, cell }) => ({
    line,
    claim: cell(/^claim/) ?? '',
    type: cell(/^(?:type|kind)/) ?? '',
    source: cell(SOURCE) ?? '',
    checked: cell(/^(?:checked|date|verified)/) ?? '',
  }));
}

/** As table rows, numbered headings or a list; under "Questions", if the file has such a section. */
export function readQuestions(document: Markdown): Question[] {
  const range: LineRange = findSection(document, 'questions', 'open questions') ?? document;
  const tables = tablesIn(document, range).filter((table) => columnIndex(table, QUESTION) >= 0);
  const forms = [
    rowsOf(tables).map(({ line, cell }) => ({ line, ...numberedRow(cell) })),
    numberedSections(document, range).map(({ line, number, text }) => ({ line, number, text })),
    outerItems(listItems(document, range)).map((item) => ({
      line: item.line.index + 1,
      ...numbered(wholeItemText(document, item)),
    })),
  ];
  const found = forms.find((form) => form.length > 0) ?? [];
  return found.map(({ line, number, text }, index) => ({ line, number: number ?? index + 1, text }));
}

function numberedRow(cell: (title: RegExp) => string | undefined): ReturnType<typeof numbered> {
  const question = numbered(cell(QUESTION) ?? '');
  return { text: question.text, number: numbered(cell(NUMBER) ?? '').number ?? question.number };
}

function numberedSections(
  document: Markdown,
  { from, to }: LineRange,
): { line: number; number: number; text: string; range: LineRange }[] {
  return document.sections.flatMap((section) => {
    const { number, text } = numbered(section.title);
    return number && section.from > from && section.from <= to
      ? { line: section.from, number, text, range: section }
      : [];
  });
}

/** As the rows of a table with an Answer column, or else as a numbered heading for each question. */
export function readAnswers(document: Markdown): ResearchAnswer[] {
  const tables = tablesIn(document).filter((table) => columnIndex(table, /^answer/) >= 0);
  if (tables.length === 0) {
    return numberedSections(document, document).map(({ line, number, text, range }) => ({
      line,
      number,
      question: text,
      answer: textOf(document, range),
      source: undefined,
    }));
  }
  return rowsOf(tables).map(({ line, cell }) => {
    const { number, text } = numberedRow(cell);
    return { line, number, question: text, answer: cell(/^answer/) ?? '', source: cell(SOURCE) };
  });
}

/** The existing products in the table under "Market". */
export function readAlternatives(document: Markdown): Alternative[] {
  const section = findSection(document, 'market', 'market scan', 'alternatives', 'competitors');
  return rowsOf(section ? tablesIn(document, section) : []).map(({ line, cell }) => ({
    line,
    name: cell(/^[^#]/) ?? '',
    source: cell(SOURCE) ?? '',
  }));
}
