// Where a file declares its tests, and which of them it marks as not to be run.
import { argumentsAt, blockAfter, blocksAround, codeIn, type Outline } from '../../../text/code-outline';
import type { Span } from '../../../text/edits';
import { type Language, spansWithin } from '../../../text/source-code';

export interface Marker {
  readonly name: string;
  /** It applies only on some systems, say. */
  readonly isConditional: boolean;
}

export interface Declaration extends Span {
  readonly title: string;
  /** Where the part after the title starts. */
  readonly bodyStart: number;
  readonly markers: readonly Marker[];
  /** It only groups tests, which take on its markers. */
  readonly isSuite?: boolean;
}

const FINDERS: Partial<Record<Language, (outline: Outline) => Declaration[]>> = {
  js: inJavaScript,
  python: inPython,
  go: inGo,
  rust: inRust,
  java: inJava,
};

export function canRead(language: Language | undefined): language is Language {
  return language !== undefined && language in FINDERS;
}

/** In the order in which they start. */
export function findTests(outline: Outline): Declaration[] {
  const tests: Declaration[] = [];
  let around: Declaration[] = [];
  for (const found of (FINDERS[outline.language]?.(outline) ?? []).sort((a, b) => a.start - b.start)) {
    around = around.filter(({ end }) => end > found.start).slice(-32);
    const inherited = around.flatMap(({ markers }) => markers);
    if (!found.isSuite)
      tests.push(inherited.length > 0 ? { ...found, markers: [...inherited, ...found.markers] } : found);
    around.push(found);
  }
  return tests;
}

const CONDITIONAL = /If|Unless|On[A-Z]|if$|^assum|^importorskip/;
const ALWAYS = /^\s*\(\s*(?:true|True|false|False|1|0)\s*[,)]/;

/** `pattern` captures a marker's name. */
function markersIn(code: string, pattern: RegExp): Marker[] {
  // Few tests have one, and `matchAll` copies its pattern on every call.
  if (code.search(pattern) < 0) return [];
  return Array.from(code.matchAll(pattern), ({ 0: whole, 1: name = '', index }) => ({
    name,
    isConditional:
      CONDITIONAL.test(name) && !ALWAYS.test(code.slice(index + whole.length, index + whole.length + 20)),
  }));
}

/** Calls such as `t.Skip()`, which are conditional when they stand in an `if`. */
function skipCalls(outline: Outline, pattern: RegExp): (test: Span) => Marker[] {
  const calls = Array.from(outline.bare.matchAll(pattern), ({ 1: name = '', index: start }) => {
    const line =
      outline.bare
        .slice(Math.max(start - 200, 0), start)
        .split('\n')
        .at(-1) ?? '';
    const isGuarded = [line, blocksAround(outline, start)[0]?.header ?? ''].some((text) =>
      /^\s*(?:if|elif|else|except)\b(?![ (]*(?:true|True)\b)/.test(text),
    );
    const [marker] = markersIn(outline.bare.slice(start, start + 60), new RegExp(`^.*?(${name})`, 'g'));
    return { start, end: start, name, isConditional: isGuarded || Boolean(marker?.isConditional) };
  });
  return (test) => spansWithin(calls, test);
}

const JS_CALL =
  /(?<![\w$.]|function )(?:(?:t|Deno)\.)?(?<prefix>[xf]?)(?<kind>it|test|specify|describe|suite|context)(?<chain>(?:\s?\.\w+|\[" *"\]){0,4})\s?(?=[("])/g;
const JS_MODIFIER = /\b(skip|only|todo|failing|fails|fixme|skipIf|runIf)\b/g;
const JS_OPTION = /\b(skip|only|todo|expectFailure|fails)\b['"]?\s*(?::\s*([^,}\s]*))?/g;

function optionMarkers(options: string): Marker[] {
  return [...options.matchAll(JS_OPTION)].flatMap(([, name = '', value = 'given']) =>
    value === 'false' ? [] : { name, isConditional: !/^(?:true|\d|['"`])/.test(value) },
  );
}

function inJavaScript(outline: Outline): Declaration[] {
  const { bare, uncommented, partners } = outline;
  const skips = skipCalls(outline, /(?<![\w$.])(?:t|this|ctx|context)\.(skip|todo)\(/g);
  return [...bare.matchAll(JS_CALL)].flatMap(
    ({ 0: whole, index: start, groups: { prefix, kind = '', chain = '' } = {} }) => {
      let opening = start + whole.length;
      // `test.each(table)(title, …)`, where the table may be a template.
      if (/(?:each|for|If)$/.test(chain))
        opening =
          bare[opening] === '"'
            ? opening + bare.slice(opening, opening + 20_000).indexOf('"(') + 1
            : (partners.get(opening) ?? 0) + 1;
      const [first, ...others] = bare[opening] === '(' ? argumentsAt(outline, opening) : [];
      const isTitled = first && bare[first.start] === '"';
      if (!first || (!isTitled && others.length === 0) || /before|after|step|use|extend|config/i.test(chain))
        return [];

      const end = (partners.get(opening) ?? opening) + 1;
      const isSuite = /describe|suite|context/.test(kind + chain);
      const options = others.filter((part) => bare[part.start] === '{').map((part) => codeIn(outline, part));
      const markers = [
        ...(prefix ? [{ name: prefix === 'x' ? 'skip' : 'only', isConditional: false }] : []),
        // Playwright's `test.skip(condition, reason)` has the shape of a test.
        ...markersIn(uncommented.slice(start, opening).slice(0, whole.length + 12), JS_MODIFIER).map(
          (marker) => ({
            ...marker,
            isConditional: marker.isConditional || bare[others.at(-1)?.start ?? 0] === '"',
          }),
        ),
        ...options.flatMap(optionMarkers),
        ...(isSuite ? [] : skips({ start, end })),
      ];
      const title = isTitled
        ? codeIn(outline, first)
            .slice(1, -1)
            .replace(/\\(['"`])/g, '$1')
        : codeIn(outline, first).slice(0, 200);
      return { start, end, title, bodyStart: others.at(-1)?.start ?? first.end, markers, isSuite };
    },
  );
}

/** Where the decorators or annotations above a declaration start. */
function annotationsStart({ bare, partners }: Outline, offset: number): number {
  let start = offset;
  for (let at = offset - 1, steps = 0; at >= 0 && steps < 2000; at--, steps++) {
    if (bare[at] === ')' || bare[at] === ']') at = partners.get(at) ?? at;
    if (at > 0 && bare[at - 1] !== '\n') continue;
    const first = /^[ \t]*(\S?)/.exec(bare.slice(at, Math.min(at + 200, start)))?.[1];
    if (first && first !== '@' && first !== '#') break;
    if (first) start = at;
  }
  return start;
}

/** The blocks whose header `pattern` matches. It captures the title, or for a suite nothing. */
function annotatedBlocks(outline: Outline, pattern: RegExp, marks: RegExp, isTest = /(?:)/): Declaration[] {
  return outline.blocks.flatMap(({ header, headerStart, start: bodyStart, end }) => {
    const match = pattern.exec(header);
    if (!match) return [];
    const start = annotationsStart(outline, headerStart);
    const [annotations, title] = [outline.bare.slice(start, bodyStart), match[1]];
    if (title && !isTest.test(annotations)) return [];
    return {
      start,
      end,
      title: title ?? '',
      bodyStart,
      markers: markersIn(annotations, marks),
      isSuite: !title,
    };
  });
}

function withSkipCalls(outline: Outline, declarations: readonly Declaration[], calls: RegExp): Declaration[] {
  const skips = skipCalls(outline, calls);
  return declarations.map((found) =>
    found.isSuite
      ? found
      : { ...found, markers: [...found.markers, ...skips({ start: found.bodyStart, end: found.end })] },
  );
}

function wholeFile({ bare }: Outline, markers: readonly Marker[]): Declaration {
  return { start: -1, end: bare.length, title: '', bodyStart: 0, markers, isSuite: true };
}

const PYTHON_MARKS = /(?:@|\bmark\.|\bunittest\.)(skip(?:if|If|Unless)?|xfail|expectedFailure)\b/g;

function inPython(outline: Outline): Declaration[] {
  const declared = annotatedBlocks(outline, /^(?:(?:async +)?def +(test\w*)|class )/, PYTHON_MARKS);
  const moduleMarks = outline.bare.match(/^pytestmark *=.*/gm)?.join('\n') ?? '';
  return [
    wholeFile(outline, [
      ...markersIn(moduleMarks, PYTHON_MARKS),
      ...markersIn(outline.bare, /^(?:pytest\.)?(skip|__test__)(?:\(| *= *False)/gm),
    ]),
    ...withSkipCalls(
      outline,
      declared,
      /(?:\bpytest\.|\bself\.|\braise (?:unittest\.)?)(skip|xfail|skipTest|SkipTest|importorskip)\b/g,
    ),
  ];
}

function inGo(outline: Outline): Declaration[] {
  const declared = [
    ...outline.bare.matchAll(/^func +(?:\([^()]*\) *)?(Test(?![a-z]|Main\b)\w*)\(/gm),
  ].flatMap(({ 1: title = '', index: start }) => {
    const body = blockAfter(outline, start);
    return body ? { start, end: body.end, title, bodyStart: body.start, markers: [] } : [];
  });
  const tags = /^\/\/ ?(?:go:build|\+build) (.*)/m.exec(outline.text)?.[1];
  return [
    wholeFile(outline, tags ? [{ name: `go:build ${tags}`, isConditional: tags !== 'ignore' }] : []),
    ...withSkipCalls(outline, declared, /\b(?:t|tb|T\(\))\.(Skip(?:f|Now)?)\(/g),
  ];
}

function inRust(outline: Outline): Declaration[] {
  const marks = /#\[(ignore|cfg_attr\([^\]]*ignore|cfg\((?!test\))[^\]]*)/g;
  return annotatedBlocks(
    outline,
    /\bfn +(\w+)|\bmod +\w+$/,
    marks,
    /#\[(?:\w+::)?(?:test|rstest|test_case)\b/,
  ).map((found) => {
    const expectsPanic = outline.bare.slice(found.start, found.bodyStart).includes('#[should_panic');
    const markers = found.markers.map(({ name }) => ({
      name,
      isConditional: name.startsWith('cfg') && !/any\(\)|false/i.test(name),
    }));
    // A test that is written to panic is sound. One that is marked so afterwards has been turned round.
    return {
      ...found,
      markers: expectsPanic ? [...markers, { name: 'should_panic', isConditional: true }] : markers,
    };
  });
}

function inJava(outline: Outline): Declaration[] {
  const marks = /(?:@|\b(?=enabled *= *false))(Disabled\w*|Enabled\w+|Ignore|enabled)\b/g;
  const header = /\b(?:class|object) |(\w+) ?\([^@]*$/;
  const declared = annotatedBlocks(
    outline,
    header,
    marks,
    /@(?:[\w.]+\.)?(?:Test|ParameterizedTest|RepeatedTest|TestFactory)\b/,
  );
  return withSkipCalls(outline, declared, /\b(assume(?:True|False|That|NotNull))\(/g);
}
