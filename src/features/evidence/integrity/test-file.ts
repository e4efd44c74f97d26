// A test file as the tests that it holds, each with its assertions.
import {
  blocksAround,
  codeIn,
  functionName,
  type Outline,
  outlineSource,
  scanTo,
} from '../../../text/code-outline';
import type { Span } from '../../../text/edits';
import { groupBy, Tally } from '../../../text/groups';
import { countBelow, languageOf } from '../../../text/source-code';
import { hasTestName, isTestPath } from '../changes/file-kinds';
import { type AssertionCall, findAssertionCalls } from './assertion-calls';
import { canonical, type Claim, claimOf, type Constants, literalsIn } from './claims';
import { canRead, type Declaration, findTests, type Marker } from './declarations';
import { type Reach, reachFinder } from './reach';

export interface Assertion extends Claim {
  readonly line: number;
  /** As written, on one line. */
  readonly text: string;
  readonly reach: Reach;
}

export interface Test {
  readonly file: string;
  readonly title: string;
  readonly line: number;
  /** A `helper` is a function that asserts for tests. */
  readonly kind: 'test' | 'helper';
  readonly body: string;
  readonly markers: readonly Marker[];
  readonly assertions: readonly Assertion[];
  /** The values that its file holds outside any assertion, as in a table of cases. */
  readonly data: () => ReadonlySet<string>;
}

const MAX_BODY = 20_000;
/** An assertion library that the file replaces with its own function. */
const REPLACED =
  /\b(?:assert(?:\.\w+)?|expect)\s*=\s*(?:(?:\([^()]*\)|\w+)\s*=>\s*(?:\{\s*\}|true|undefined|null|\(\{)|function\s*\([^()]*\)\s*\{\s*\}|new Proxy\b|\{\s*\w+(?:\([^()]*\)|:\s*\([^()]*\)\s*=>)\s*\{\s*\})/;

/** Rust keeps its unit tests beside the code. */
export function mayHoldTests(path: string): boolean {
  const isSample = /(?:^|\/)(?:fixtures|__fixtures__|testdata)\//.test(path);
  return canRead(languageOf(path)) && !isSample && (isTestPath(path) || path.endsWith('.rs'));
}

export function readTests(file: string, text: string): Test[] {
  const outline = outlineSource(text, languageOf(file) ?? 'js');
  const declared = findTests(outline);
  const ownerOf = ownerFinder(outline, declared);
  const direct = findAssertionCalls(outline);
  const helpers = isTestPath(file)
    ? direct.flatMap(({ start }) => (ownerOf(start) ? [] : (helperAround(outline, start) ?? [])))
    : [];
  const calls = helpers.length > 0 ? findAssertionCalls(outline, new Set(helpers)) : direct;
  const owned = groupBy(calls, ({ start }) => ownerOf(start) ?? helperAround(outline, start) ?? '');

  const [reachOf, isReplaced, constantsIn] = [
    reachFinder(outline),
    REPLACED.test(outline.bare),
    constantFinder(outline),
  ];
  const read = (own: readonly AssertionCall[], scope: Span | undefined, isDead = false): Assertion[] =>
    own.map((call) => ({
      ...claimOf(outline, call, constantsIn(scope ?? call, call)),
      line: outline.lineAt(call.start),
      text: codeIn(outline, { start: call.start, end: Math.min(call.end, call.start + 300) })
        .replace(/\s+/g, ' ')
        .slice(0, 100),
      reach: isDead || isReplaced ? 'never' : reachOf(call.start),
    }));
  let data: Set<string> | undefined;
  const common = { file, data: (): Set<string> => (data ??= dataOf(outline, calls)) };
  const tests = declared.map((test): Test => {
    const body = canonical(
      codeIn(outline, { start: test.bodyStart, end: Math.min(test.end, test.bodyStart + MAX_BODY) }),
    );
    const assertions = read(owned.get(test) ?? [], test);
    return {
      ...common,
      kind: 'test',
      title: test.title,
      line: outline.lineAt(test.start),
      markers: test.markers,
      body,
      assertions,
    };
  });
  const words = new Tally(helpers.length > 0 ? (outline.bare.match(/[\w$]+/g) ?? []) : []);
  for (const [name, own] of isTestPath(file) ? owned : []) {
    if (typeof name !== 'string') continue;
    // A script of plain assertions is itself a test.
    const kind = name === '' && declared.length === 0 && hasTestName(file) ? 'test' : 'helper';
    const assertions = read(own, undefined, hasTestName(file) && words.count(name) === 1);
    tests.push({
      ...common,
      kind,
      title: name || '(top level)',
      line: assertions[0]?.line ?? 1,
      markers: [],
      body: assertions.map(({ key }) => key).join(),
      assertions,
    });
  }
  return tests;
}

/** Gives the innermost test around an offset. */
function ownerFinder(
  outline: Outline,
  declared: readonly Declaration[],
): (offset: number) => Declaration | undefined {
  const owners = new Int32Array(outline.text.length).fill(-1);
  declared.forEach(({ start, end }, index) => owners.fill(index, start, end));
  return (offset) => declared[owners[offset] ?? -1];
}

function helperAround(outline: Outline, offset: number): string | undefined {
  return blocksAround(outline, offset).map(functionName).findLast(Boolean);
}

/** So that `const fee = lateFee(3)` followed by `equal(fee, 150)` is the same as `equal(lateFee(3), 150)`. */
function constantFinder(outline: Outline): (test: Span, call: Span) => Constants {
  const pattern = outline.language === 'go' ? /\bif (\w+) := /g : /\bconst ([\w$]+) = /g;
  const constants = Array.from(outline.bare.matchAll(pattern), ({ 0: whole, 1: name = '', index }) => {
    const start = index + whole.length;
    return { name, start, end: Math.min(scanTo(outline, start, ';\n', 200), start + 500) };
  });
  const byName = groupBy(constants, ({ name }) => name);
  return (test, call) => (name) => {
    const all = byName.get(name) ?? [];
    const nearest = all[countBelow(all, call.end, ({ start }) => start) - 1];
    const value = nearest && nearest.start > test.start ? canonical(codeIn(outline, nearest)) : undefined;
    // A list or an object may be filled later.
    return /^(?:[[{]|new )/.test(value ?? '') ? undefined : value;
  };
}

function dataOf(outline: Outline, calls: readonly Span[]): Set<string> {
  const starts = [0, ...calls.map(({ end }) => end)];
  const between = starts.map((start, index) =>
    codeIn(outline, { start, end: calls[index]?.start ?? outline.text.length }),
  );
  return new Set(between.flatMap((code) => literalsIn(canonical(code))));
}
