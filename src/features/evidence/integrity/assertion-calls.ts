// Finds assertions as each language spells them.
import { argumentsAt, blocksAround, type Outline, scanTo } from '../../../text/code-outline';
import type { Span } from '../../../text/edits';
import type { Language } from '../../../text/source-code';

export interface AssertionCall extends Span {
  /** `equal`, `not.toBe`, `assertTrue`. Empty for an `expect` with no matcher. */
  readonly method: string;
  readonly args: readonly Span[];
}

const CALLS: Partial<Record<Language, RegExp>> = {
  js: /(?<![\w$.]|function )(?:(?:(?:t|chai|Assert)\.)?assert(?:\.strict)?(?:\.(\w+))?|t\.(is|not|true|false|truthy|falsy|ok|notOk|same|regex|match|(?:not)?[eE]qual|(?:deep|strict)Equal|throws(?:Async)?)|((?:assert|expect)[A-Z]\w*|ok|equal|(?:not)?(?:[dD]eep)?(?:[sS]trict)?Equal|throws|rejects)|(?<fluent>expect(?:\.soft)?))(?:<[^()\n]{1,80}>)?\(/g,
  python: /(?<!def )\b(?:self\.(assert\w+|fail)|pytest\.(raises|warns|fail)|(assert_\w+))\(|\bassert\b/g,
  go: /\b(?:assert|require|is)\.(\w+)\(|\b(?:t|tb)\.(?<failure>Errorf?|Fatalf?|Fail(?:Now)?)\(/g,
  rust: /\b(?:debug_)?(assert\w*)!\(/g,
  java: /(?<!void )\b(?:(?<fluent>assertThat(?:ThrownBy)?|verify)|(assert[A-Z]\w*|fail))\(|\bassert\b/g,
};
const LINK = /\s*\.\s*(\w+)(?:<[^()\n]{1,80}>)?/y;

/** `helpers` are the file's own functions that assert, so that a call to one counts too. */
export function findAssertionCalls(
  outline: Outline,
  helpers: ReadonlySet<string> = new Set(),
): AssertionCall[] {
  const pattern = CALLS[outline.language];
  const calls = pattern
    ? Array.from(outline.bare.matchAll(pattern), (match) => readCall(outline, match))
    : [];
  const known = new Set(calls.map(({ start }) => start));
  const anyCall = /(?<![\w$]|(?:function|def|fn|func|void) )([\w$]+)\(/g;
  for (const { 0: whole, 1: name = '', index: start } of helpers.size > 0
    ? outline.bare.matchAll(anyCall)
    : []) {
    const opening = start + whole.length - 1;
    if (helpers.has(name) && !known.has(start))
      calls.push({
        start,
        end: outline.partners.get(opening) ?? opening,
        method: `helper ${name}`,
        args: argumentsAt(outline, opening),
      });
  }
  return calls.sort((a, b) => a.start - b.start);
}

function readCall(outline: Outline, match: RegExpExecArray): AssertionCall {
  const { bare, partners, language } = outline;
  const [start, after] = [match.index, match.index + match[0].length];
  if (!match[0].endsWith('(')) {
    const end = scanTo(outline, after, language === 'python' ? ',;\n' : ':;');
    return { start, end, method: 'assert', args: [{ start: after, end }] };
  }
  let end = (partners.get(after - 1) ?? after) + 1;
  const args = argumentsAt(outline, after - 1);
  if (match.groups?.failure) {
    // In Go the condition under which a test fails is the assertion.
    const [block] = blocksAround(outline, start);
    if (!block || !/^(?:else )?if /.test(block.header)) return { start, end, method: 'fail', args: [] };
    const condition = {
      start: block.headerStart + Math.max(block.header.indexOf('if ') + 3, block.header.lastIndexOf(';') + 1),
      end: block.start - 1,
    };
    return { start: block.headerStart, end: block.start, method: 'failIf', args: [condition] };
  }
  const method = match.slice(1).find(Boolean) ?? 'assert';
  if (!match.groups?.fluent || (language === 'java' && args.length > 1))
    return { start, end, method, args: language === 'go' && args.length > 1 ? args.slice(1) : args };

  const links: string[] = [];
  args.length = Math.min(args.length, 1);
  for (let link = linkAt(bare, end); link; link = linkAt(bare, end)) {
    links.push(link[1] ?? '');
    end += link[0].length;
    if (bare[end] !== '(') continue;
    args.push(...argumentsAt(outline, end).slice(0, 8));
    end = (partners.get(end) ?? end) + 1;
  }
  // Jest's matchers do nothing unless they are called. Chai's may be plain properties.
  const isUncalled = /^to[A-Z]/.test(links.at(-1) ?? '') && bare[end - 1] !== ')';
  return {
    start,
    end,
    method: isUncalled ? '' : `${links.includes('not') ? 'not.' : ''}${links.at(-1) ?? ''}`,
    args,
  };
}

function linkAt(bare: string, offset: number): RegExpExecArray | null {
  LINK.lastIndex = offset;
  return LINK.exec(bare);
}
