// node:test, in its TAP and its spec reporter. Other tools that write TAP are read the same way.
import { indentOf } from '../../../../text/lines';
import { type Format, type Outcome, reportOf, type TestCase } from './report';

interface Entry {
  name: string;
  outcome: Outcome;
  file?: string;
  /** It only holds tests, or failed only because one of them did. */
  isContainer?: boolean;
}

const TAP_RESULT = /^ *(not )?ok \d+(?: -)? ?(.*)$/;
const TAP_DIRECTIVE = /(?:^| )# (?:SKIP|TODO)\b.*$/i;

export const tap: Format = (lines) => {
  if (!lines.some((line) => /^(?:TAP version \d|1\.\.\d)/.test(line))) return undefined;
  const entries: Entry[] = [];
  const suites: string[] = [];
  let detailsIndent: number | undefined;
  for (const line of lines) {
    const [indent, text, last] = [indentOf(line), line.trim(), entries.at(-1)];
    if (detailsIndent !== undefined) {
      if (indent !== detailsIndent || !last) continue;
      if (text === '...') detailsIndent = undefined;
      if (text === "failureType: 'subtestsFailed'" || (text === "type: 'suite'" && last.outcome !== 'failed'))
        last.isContainer = true;
      last.file ??= /^location: '(.*):\d+:\d+'$/.exec(text)?.[1];
      continue;
    }
    if (text === '---' && indent > 0) detailsIndent = indent;
    const depth = indent >> 2;
    if (text.startsWith('# Subtest: ')) suites[depth] = unescaped(text.slice('# Subtest: '.length));
    const [result, not, rest = ''] = TAP_RESULT.exec(line) ?? [];
    if (result === undefined) continue;
    const title = rest.replace(TAP_DIRECTIVE, '');
    const outcome = title === rest ? (not ? 'failed' : 'passed') : 'skipped';
    entries.push({ name: [...suites.slice(0, depth), unescaped(title)].join(' > '), outcome });
  }
  return reportOf(withoutContainers(entries));
};

function unescaped(title: string): string {
  return title.replace(/\\([\\#])/g, '$1');
}

const SPEC_RESULT = /^( *)([✔✖﹣⚠▶]) (.*?)( \([\d.]+ms\))?( # .*)?$/;

export const spec: Format = (lines) => {
  if (!lines.some((line) => /^ℹ tests \d/.test(line))) return undefined;
  const entries: Entry[] = [];
  const suites: string[] = [];
  const files = new Map<string, string[]>();
  let inRecap = false;
  let lastFailure = '';
  lines.forEach((line, index) => {
    const [, indent = '', mark, title = '', duration, directive] = SPEC_RESULT.exec(line) ?? [];
    if (line === '✖ failing tests:') inRecap = true;
    if (!mark || line === '✖ failing tests:') return;
    // The recap names each failure's file on the line above it. Anything else there is a further run.
    const file = /^test at (.*):\d+:\d+$/.exec(lines[index - 1] ?? '')?.[1];
    if (inRecap && file) {
      if (!files.get(title)?.push(file)) files.set(title, [file]);
      return;
    }
    const depth = indent.length >> 1;
    const isContainer = suites[depth] === title;
    suites.length = Math.min(suites.length, depth);
    if (mark === '▶' && !duration) suites[depth] = title;
    if (mark === '▶') return;
    const outcome =
      directive || mark === '﹣' || mark === '⚠' ? 'skipped' : mark === '✔' ? 'passed' : 'failed';
    const name = [...suites, title].join(' > ');
    const failedInside = lastFailure.startsWith(`${name} > `);
    if (outcome === 'failed') lastFailure = name;
    entries.push({ name, outcome, isContainer: isContainer && (outcome !== 'failed' || failedInside) });
  });
  const cases = withoutContainers(entries).map((entry) => ({
    ...entry,
    file: entry.outcome === 'failed' ? files.get(entry.name.split(' > ').at(-1) ?? '')?.shift() : undefined,
  }));
  return reportOf(cases);
};

function withoutContainers(entries: readonly Entry[]): TestCase[] {
  return entries.flatMap(({ isContainer, ...entry }) => (isContainer ? [] : entry));
}
