// NN-uat.md: a person's acceptance tests of a phase, and the gaps that they found.
import { asText, asTexts, type Data, valueAt } from '../text/data';
import { findSection, type LineRange, type Markdown, type Section } from '../text/markdown';
import { parseYaml, type YamlNode } from '../text/yaml';
import { type PlanningDocument, requireDocument } from './document';
import { continuedRange, fieldReader } from './field-sections';
import { findPhaseFile } from './phase-folders';
import type { Phase } from './phases';
import type { Tree } from './tree';

export const UAT_RESULTS = ['pass', 'issue', 'skipped', 'pending'] as const;
export type UatResult = (typeof UAT_RESULTS)[number];
export const UAT_SEVERITIES = ['blocker', 'major', 'minor', 'cosmetic'] as const;
export type UatSeverity = (typeof UAT_SEVERITIES)[number];

export interface UatTest {
  readonly number: number;
  readonly name: string;
  readonly expected: string | undefined;
  /** A word that is none of the known ones is pending, never a pass. */
  readonly result: UatResult;
  readonly section: Section;
}

export interface UatGap {
  readonly mapping: YamlNode;
  readonly truth: string;
  readonly isOpen: boolean;
  readonly test: number | undefined;
  readonly reason: string | undefined;
  readonly severity: string | undefined;
  readonly rootCause: string | undefined;
  readonly missing: readonly string[];
  readonly debugSession: string | undefined;
}

export interface Uat extends PlanningDocument {
  readonly tests: readonly UatTest[];
  readonly gaps: readonly UatGap[];
}

export interface UatTally {
  readonly total: number;
  readonly passed: number;
  readonly issues: number;
  readonly pending: number;
  readonly skipped: number;
  /** Every test has an answer. */
  readonly complete: boolean;
  /** The person tried something, and nothing is left pending or wrong. */
  readonly accepted: boolean;
}

/** Undefined if the phase has none. */
export function readPhaseUat(tree: Tree, phase: Phase): Uat | undefined {
  const path = findPhaseFile(tree, phase.folder, 'uat');
  return path === undefined ? undefined : readUat(tree, path);
}

export function readUat(tree: Tree, path: string): Uat {
  return parseUat(requireDocument(tree, path));
}

export function parseUat(document: PlanningDocument): Uat {
  return { ...document, tests: testsIn(document), gaps: gapsIn(document) };
}

export function uatTally({ tests, gaps }: Pick<Uat, 'tests' | 'gaps'>): UatTally {
  const count = (wanted: UatResult): number => tests.filter(({ result }) => result === wanted).length;
  const [passed, issues, pending] = [count('pass'), count('issue'), count('pending')];
  const complete = tests.length > 0 && pending === 0;
  const accepted = complete && passed > 0 && issues === 0 && !gaps.some(({ isOpen }) => isOpen);
  return { total: tests.length, passed, issues, pending, skipped: count('skipped'), complete, accepted };
}

const TEST_TITLE = /^(?:test\s+)?(\d{1,6})[.):]\s*(.*)/i;
const RESULT_WORDS: readonly [UatResult, RegExp][] = [
  // "pass/issue/skipped" is a template's menu, and no answer.
  ['pass', /^\W*pass(?:ed)?\b(?!\s*[/|])/i],
  ['issue', /^\W*(?:issues?|fail(?:ed)?)\b/i],
  ['skipped', /^\W*skip(?:ped)?\b/i],
];

function testsIn(document: Markdown): UatTest[] {
  const { from, to } = findSection(document, 'tests') ?? document;
  return document.sections.flatMap((section) => {
    const [, number, name = ''] = TEST_TITLE.exec(section.title) ?? [];
    if (!number || section.from <= from || section.from > to) return [];
    const field = fieldReader(document, section);
    const written = field('result') ?? '';
    return {
      number: Number(number),
      name,
      expected: field('expected'),
      result: RESULT_WORDS.find(([, word]) => word.test(written))?.[0] ?? 'pending',
      section,
    };
  });
}

/** Each item is read alone, so that one which is badly written cannot hide the others. */
function gapsIn(document: Markdown): UatGap[] {
  const section = findSection(document, 'gaps');
  const lines = section ? document.lines.slice(section.from, section.to) : [];
  const starts = lines.filter(
    ({ text, index }) => /^ {0,3}- +(?:truth|test|status):/.test(text) && document.kinds[index] !== 'comment',
  );
  return starts.map(({ index }) => {
    const range = continuedRange(document, index);
    const mapping = parseGap(document, range);
    return { mapping, ...gapOf(mapping.value) };
  });
}

function parseGap({ source, lines }: Markdown, { from, to }: LineRange): YamlNode {
  // With its dash blanked out, an item is a mapping.
  const own = lines
    .slice(from, to)
    .map((line, index) => (index ? line : { ...line, text: line.text.replace('-', ' ') }));
  return parseYaml(source, own).root;
}

function gapOf(entry: Data | undefined): Omit<UatGap, 'mapping'> {
  const text = (key: string): string | undefined => asText(valueAt(entry, [key])) || undefined;
  return {
    truth: text('truth') ?? '',
    isOpen: !/^(?:resolved|fixed|closed)\b/i.test(text('status') ?? ''),
    test: Number(text('test')) || undefined,
    reason: text('reason'),
    severity: text('severity'),
    rootCause: text('root_cause'),
    missing: asTexts(valueAt(entry, ['missing'])),
    debugSession: text('debug_session'),
  };
}
