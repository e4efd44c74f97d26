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
  readonly assertions: () => readonly Assertion[];
  /** Of each assertion. Code around a test can change them. */
  readonly reaches: string;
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
  const data = once(() => dataOf(outline, calls));
  const textOf = (start: number, end: number, most: number): string =>
    codeIn(outline, { start, end: Math.min(end, start + most) });
  const read = (
    own: readonly AssertionCall[],
    scope: Span | undefined,
    isDead = false,
  ): Pick<Test, 'assertions' | 'reaches'> => {
    const reaches = own.map(({ start }) => (isDead || isReplaced ? 'never' : reachOf(start)));
    const assertionOf = (call: AssertionCall, index: number): Assertion => {
      const { key, sides, strength, event } = claimOf(outline, call, constantsIn(scope ?? call, call));
      const written = textOf(call.start, call.end, 300).replace(/\s+/g, ' ').slice(0, 100);
      return {
        key,
        sides,
        strength,
        event,
        line: outline.lineAt(call.start),
        text: written,
        reach: reaches[index] ?? 'never',
      };
    };
    return { reaches: reaches.join(), assertions: once(() => own.map(assertionOf)) };
  };
  const tests = declared.map((test): Test => {
    const { title, markers } = test;
    const { assertions, reaches } = read(owned.get(test) ?? [], test);
    const body = textOf(test.bodyStart, test.end, MAX_BODY);
    return {
      file,
      data,
      kind: 'test',
      title,
      line: outline.lineAt(test.start),
      markers,
      body,
      assertions,
      reaches,
    };
  });
  // A helper that no longer asserts anything must still be there to be compared.
  for (const block of outline.blocks) {
    const name = ownerOf(block.start - 1) ? undefined : functionName(block);
    if (name && !owned.has(name)) owned.set(name, []);
  }
  const words = new Tally(helpers.length > 0 ? (outline.bare.match(/[\w$]+/g) ?? []) : []);
  for (const [name, own] of isTestPath(file) ? owned : []) {
    if (typeof name !== 'string') continue;
    // A script of plain assertions is itself a test.
    const kind = name === '' && declared.length === 0 && hasTestName(file) ? 'test' : 'helper';
    const { assertions, reaches } = read(own, undefined, hasTestName(file) && words.count(name) === 1);
    const [line, body] = [
      assertions()[0]?.line ?? 1,
      assertions()
        .map(({ key }) => key)
        .join(),
    ];
    tests.push({
      file,
      data,
      kind,
      title: name || '(top level)',
      line,
      markers: [],
      body,
      assertions,
      reaches,
    });
  }
  return tests;
}

/** Nothing about its assertions has changed, so they need not be read. */
export function isUntouched(old: Test, now: Test): boolean {
  return old.body === now.body && old.body.length < MAX_BODY / 2 && old.reaches === now.reaches;
}

function once<T>(compute: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= compute());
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
  const byName = once(() => {
    const constants = Array.from(outline.bare.matchAll(pattern), ({ 0: whole, 1: name = '', index }) => {
      const start = index + whole.length;
      return { name, start, end: Math.min(scanTo(outline, start, ';\n', 200), start + 500) };
    });
    return groupBy(constants, ({ name }) => name);
  });
  return (test, call) => (name) => {
    const all = byName().get(name) ?? [];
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
