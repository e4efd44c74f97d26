// Changes to a UAT file. Each gives the file as it then reads.
import type { DataRecord } from '../text/data';
import { applyEdits, insert, replace } from '../text/edits';
import { setFrontmatter } from '../text/frontmatter-edit';
import { oneLine, withLineEnding } from '../text/lines';
import { appendBlock, findSection, insertAfter, proseLines, scanMarkdown } from '../text/markdown';
import { renderBlock, renderFrontmatter } from '../text/yaml-render';
import { withFields } from './field-sections';
import {
  parseUat,
  type Uat,
  type UatGap,
  type UatResult,
  type UatSeverity,
  uatTally,
  type UatTest,
} from './uat';

export interface NewTest {
  readonly name: string;
  readonly expected: string;
}

export interface Answer {
  readonly result: UatResult;
  /** For an issue: the person's own words. */
  readonly reported?: string;
  readonly severity?: UatSeverity;
  /** For a skipped test. */
  readonly reason?: string;
}

const reread = ({ path }: Pick<Uat, 'path'>, source: string): Uat =>
  parseUat({ ...scanMarkdown(source), path });

export function newUat(path: string, phase: string, title: string, now: string): Uat {
  const frontmatter = renderFrontmatter({ status: 'testing', phase, started: now, updated: now });
  const headings = ['Current Test', 'Tests', 'Summary', 'Gaps'].map((heading) => `\n## ${heading}\n`);
  return reread({ path }, `${frontmatter}\n# ${oneLine(title)}\n${headings.join('')}`);
}

function withBlock(uat: Uat, title: string, block: string): Uat {
  const section = findSection(uat, title);
  const edit = section ? appendBlock(uat, section, block) : appendBlock(uat, uat, `## ${title}\n\n${block}`);
  return reread(uat, applyEdits(uat.source, [edit]));
}

export function withTests(uat: Uat, tests: readonly NewTest[]): Uat {
  const last = uat.tests.reduce((highest, { number }) => Math.max(highest, number), 0);
  const blocks = tests.map(
    ({ name, expected }, index) =>
      `### ${last + index + 1}. ${oneLine(name)}\nexpected: ${oneLine(expected)}\nresult: [pending]`,
  );
  if (blocks.length === 0) return uat;
  const section = uat.tests.at(-1)?.section;
  if (!section) return withBlock(uat, 'Tests', blocks.join('\n\n'));
  return reread(uat, applyEdits(uat.source, [appendBlock(uat, section, blocks.join('\n\n'))]));
}

/** An issue opens the test's gap, and a pass resolves it. Skipping a test leaves its gap as it is. */
export function withAnswer(before: Uat, test: UatTest, { result, reported, severity, reason }: Answer): Uat {
  const fields = {
    result: result === 'pending' ? '[pending]' : result,
    reported: reported && `"${reported}"`,
    severity,
    reason,
  };
  const uat = reread(before, withFields(before, test.section, fields));
  const gap = openGapOf(uat, test);
  if (result === 'pass' && gap) return withGapKeys(uat, gap, { status: 'resolved' });
  if (result !== 'issue') return uat;
  const keys = {
    status: 'failed',
    reason: `User reported: ${oneLine(reported ?? '')}`,
    severity,
    test: test.number,
  };
  return gap ? withGapKeys(uat, gap, keys) : withGap(uat, { truth: test.expected ?? test.name, ...keys });
}

export function openGapOf({ gaps }: Uat, { number, expected }: UatTest): UatGap | undefined {
  return gaps.find(
    (gap) => gap.isOpen && (gap.test === undefined ? gap.truth === expected : gap.test === number),
  );
}

function withGap(uat: Uat, gap: DataRecord): Uat {
  const item = renderBlock([gap]);
  const last = uat.gaps.at(-1)?.mapping;
  const lastLine = last && uat.lines.find(({ end }) => end >= last.end);
  if (last && lastLine) {
    const indent = ' '.repeat(Math.max((last.column ?? 2) - 2, 0));
    return reread(
      uat,
      applyEdits(uat.source, [insertAfter(uat, lastLine, item.map((line) => indent + line).join('\n'))]),
    );
  }
  const section = findSection(uat, 'gaps');
  const placeholder =
    section && proseLines(uat, section).find(({ text }) => /^\W*none(?: yet)?\W*$/i.test(text));
  if (!placeholder) return withBlock(uat, 'Gaps', item.join('\n'));
  return reread(uat, applyEdits(uat.source, [replace(placeholder, item.join(uat.lineEnding))]));
}

export function withGapKeys(uat: Uat, { mapping }: UatGap, keys: DataRecord): Uat {
  const column = mapping.column ?? 2;
  const lineBreak = `\n${' '.repeat(column)}`;
  const end = uat.lines.find((line) => line.end >= mapping.end)?.end ?? mapping.end;
  const edits = Object.entries(keys).flatMap(([key, value]) => {
    if (value === undefined) return [];
    const text = renderBlock({ [key]: value }).join(lineBreak);
    const entry = mapping.entries?.find((candidate) => candidate.key === key);
    const edit = entry
      ? replace({ start: entry.line.start + column, end: Math.max(entry.node.end, entry.colonEnd) }, text)
      : insert(end, lineBreak + text);
    return { ...edit, text: withLineEnding(edit.text, uat.lineEnding) };
  });
  return reread(uat, applyEdits(uat.source, edits));
}

export function uatStatus(uat: Uat): 'testing' | 'complete' | 'diagnosed' | 'resolved' {
  const open = uat.gaps.filter(({ isOpen }) => isOpen);
  if (!uatTally(uat).complete) return 'testing';
  if (open.length > 0) return open.every(({ rootCause }) => rootCause) ? 'diagnosed' : 'complete';
  return uat.gaps.length > 0 ? 'resolved' : 'complete';
}

/** The file's text, with all that follows from its tests brought up to date. */
export function settledText(before: Uat, now: string): string {
  const { total, passed, issues, pending, skipped } = uatTally(before);
  const counts = Object.entries({ total, passed, issues, pending, skipped }).map(
    ([key, count]) => [key, String(count)] as const,
  );
  const next = before.tests.find(({ result }) => result === 'pending');
  const current = {
    number: next && String(next.number),
    name: next?.name,
    expected: next?.expected,
    awaiting: next ? 'user response' : 'nothing',
  };
  let uat = before;
  for (const [title, fields] of [
    ['Current Test', current],
    ['Summary', Object.fromEntries(counts)],
  ] as const) {
    const section = findSection(uat, title);
    if (section) uat = reread(uat, withFields(uat, section, fields));
  }
  return setFrontmatter(setFrontmatter(uat.source, ['status'], uatStatus(uat)), ['updated'], now);
}
