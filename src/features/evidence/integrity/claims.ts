// What an assertion claims, in a form that is the same however it is spelled, and how much that pins down.
import { codeIn, type Outline, scanTo } from '../../../text/code-outline';
import type { Span } from '../../../text/edits';
import type { AssertionCall } from './assertion-calls';

export interface Claim {
  /** Equal for two assertions that say the same. */
  readonly key: string;
  /** What it compares. */
  readonly sides: readonly string[];
  /** `firm` pins a value; `loose` only rules some out; `empty` cannot fail. */
  readonly strength: 'firm' | 'loose' | 'empty';
  /** For a claim that something throws or is called: whether it says with what. */
  readonly event?: 'any' | 'described';
}

/** The initial value of a test's constant, by name. */
export type Constants = (name: string) => string | undefined;

const EQUALITY =
  /^(?:assert_?)?(?:(?:deep|strict|array|list|dict){0,2}equals?(?:values)?|eql?|is|same|toBe|to(?:Strict)?Equal|isEqualTo|isSameAs)$/i;
const TRUTH = /^(?:assert|ok|(?:assert|is)?true|(?:toBe)?truthy)$/i;
const FALSEHOOD = /^(?:notOk|(?:assert|is)?false|(?:toBe)?falsy)$/i;
const LOOSE =
  /^not\.(?:toBe|toEqual|toStrictEqual|equal|toThrow|toBe(?:Null|Undefined|NaN|Falsy))$|toBeFinite|not(?:strict|deep)*(?:equal|null|nil|none|same|empty)|^not$|_ne$|doesNot(?:Throw|Reject)|defined|exist$|greater|less|above|below|least|most|instance|typeof|^an?$|ifError/i;
const EVENT = /^(?:throws|rejects|raises|assertRaises|to(?:Throw|HaveBeenCalled|BeCalled))/;
const ANY_ERROR = /^(?:Error|(?:Base)?Exception)$/;
/** It is true of every object. */
const ANY_OBJECT = /^expect\.objectContaining\(\{\}\)$/;
/** As in `[30, 36].includes(fee)` and `fee in (30, 36)`, once each literal is a zero. */
const ONE_OF_SEVERAL = /^\[0(?:,0)+\](?:$|\.includes\()|(?<!not )\bin[([{]0(?:,0)+[)\]}]$/;
const LITERAL = /"(?:[^"\\]|\\.)*"|(?<![\w$])\d[\w.]*|\b(?:true|false|null|undefined|nil|None|True|False)\b/g;
const MAX_SIDE = 4000;

export function literalsIn(code: string): string[] {
  return code.match(LITERAL) ?? [];
}

/** Without what a formatter may change. */
export function canonical(code: string): string {
  return code
    .replace(/['`]/g, '"')
    .replace(/\s+/g, ' ')
    .replace(/ (?![\w$])|(?<![\w$]) /g, '')
    .replace(/,(?=[)\]}])|;/g, '')
    .replace(/^await /, '');
}

function isConstant(side: string): boolean {
  return !/[\p{L}_$]/u.test(
    side.replace(LITERAL, '').replace(/\b(?:not|and|or|is|in|typeof|Boolean)\b|[\w$]+:|\.length\b/g, ''),
  );
}

export function claimOf(outline: Outline, { method, args }: AssertionCall, constants: Constants): Claim {
  const side = (span: Span): string => {
    const code = canonical(
      codeIn(outline, { start: span.start, end: Math.min(span.end, span.start + MAX_SIDE) }),
    );
    return constants(code) ?? code;
  };
  const [first, second] = args;
  const sides = args.map(side);
  if (first && second && EQUALITY.test(method)) {
    // JUnit 4 puts its message first.
    const hasLeadingMessage =
      outline.language === 'java' &&
      args.length === 3 &&
      sides[0]?.startsWith('"') &&
      !sides[2]?.startsWith('"');
    const [a = first, b = second] = hasLeadingMessage ? args.slice(1) : args;
    return equality(side(a), side(b), isOneValue(outline, a, b));
  }
  if (first && (TRUTH.test(method) || method === 'failIf')) {
    const condition = outline.language === 'java' && second && sides[0]?.startsWith('"') ? second : first;
    return truth(outline, condition, side, method === 'failIf');
  }
  if (first && FALSEHOOD.test(method)) return equality(side(first), 'false', false);

  // Wrapping an assertion in one that expects it to throw turns it round.
  const isInverted = /throws|rejects/i.test(method) && /=>\{?(?:assert|expect)[.(]/.test(sides[0] ?? '');
  const isOfConstants =
    sides.length > 0 && sides.every(isConstant) && !/^(?:helper |fail|assert[A-Z_]|expect[A-Z])/.test(method);
  const isAnything =
    /^"(?:\.\*?|\^|\(\?:\))?"$/.test(sides[1]?.replaceAll('/', '"') ?? '') &&
    /match|contain|include/i.test(method);
  const strength =
    method === '' || isInverted || isOfConstants || isAnything
      ? 'empty'
      : isLooseMatch(method, sides)
        ? 'loose'
        : 'firm';
  return { key: `${method}:${sides.join()}`, sides, strength, event: eventOf(method, sides) };
}

function isLooseMatch(method: string, [first = '', second]: readonly string[]): boolean {
  return (
    LOOSE.test(method) ||
    (method === 'toMatchObject' && second === '{}') ||
    (method === 'toContain' && ONE_OF_SEVERAL.test(first.replace(LITERAL, '0')))
  );
}

function eventOf(method: string, sides: readonly string[]): Claim['event'] {
  if (!EVENT.test(method)) return undefined;
  // Python names the error first. In Node's `throws`, a text is only the assertion's own message.
  const details = /raises/i.test(method) ? sides : sides.slice(1);
  const tells = (side: string): boolean =>
    !ANY_ERROR.test(side) && !(/^(?:throws|rejects)$/.test(method) && side.startsWith('"'));
  return /(?:With|Once)$/.test(method) || details.some(tells) ? 'described' : 'any';
}

/** Whether `claim` leaves open something that `earlier` pinned down. */
export function isVaguer(claim: Claim, earlier: Claim): boolean {
  return (
    (claim.strength !== 'firm' && earlier.strength === 'firm') ||
    (claim.event === 'any' && earlier.event === 'described')
  );
}

function isOneValue(outline: Outline, a: Span, b: Span): boolean {
  return codeIn(outline, a) === codeIn(outline, b) && !codeIn(outline, a).includes('(');
}

function equality(a: string, b: string, isSelfCompared: boolean): Claim {
  const sides = [a, b];
  const key = `=:${sides
    .map((side) => side.replace(/^True$/, 'true').replace(/^False$/, 'false'))
    .toSorted()
    .join()}`;
  if (isSelfCompared || sides.every(isConstant)) return { key, sides, strength: 'empty' };
  // The same call twice may test that it is stable, but says nothing about its result.
  const isLoose =
    a === b ||
    sides.some(
      (side) =>
        ANY_OBJECT.test(side) || /^(?:typeof\b|type\(|expect\.any(?:thing)?\(|(?:mock\.)?ANY$)/.test(side),
    );
  const compared = sides.includes('true') ? sides.find((side) => side !== 'true') : undefined;
  return {
    key,
    sides,
    strength: isLoose || (compared && INEQUALITY.test(compared.replace(LITERAL, '0'))) ? 'loose' : 'firm',
  };
}

const INEQUALITY =
  /(?<!=)>|<|!=|\|\||\bor\b|\bis not\b|\binstanceof\b|\btypeof\b|^isinstance\(|^!!|^Boolean\(|^Number\.is|^Array\.isArray/;
const ALWAYS_TRUE =
  /(?:\|\||\bor ?)(?:true|True|1)$|^(?:true|True|1)(?:\|\|| ?or\b)|(?:\.length|\.size|\.len\(\)|^len\(.*\))>=0$|^(?:async)?\(\)=>/;
const PINS =
  /\.(?:includes|startsWith|endsWith|startswith|endswith|starts_with|ends_with|test|has|contains|equals|every|some)\(|\bin\b|^!(?!!)|^not\b|(?:^|\.)(?:is|has|can)[A-Z_]|\b(?:abs|isclose|allclose)\(|&&|\band\b/;

/** `negated` is for Go, where the condition says when the test fails. */
function truth(outline: Outline, span: Span, side: (span: Span) => string, negated: boolean): Claim {
  const inner = insideParentheses(outline, span);
  // Python's `assert (x, "message")` asserts a tuple. Other parentheses are a formatter's.
  const isTuple =
    inner && outline.language === 'python' && outline.bare[scanTo(outline, inner.start, ',')] === ',';
  if (inner && !isTuple) return truth(outline, inner, side, negated);
  const code = side(span);
  const shape = code.replace(/"(?:[^"\\]|\\.)*"/g, '""');
  const isFalse = /^(?:false|False|0|null|undefined|None)$/.test(code);
  const cannotFail = negated
    ? /(?:^|&&)false$|^false&&/.test(shape) || isConstant(code)
    : ALWAYS_TRUE.test(shape) || isTuple || (isConstant(code) && !isFalse);
  if (cannotFail) return { key: `:${code}`, sides: [code], strength: 'empty' };

  const operator = findOperator(outline, span, negated ? /^!=/ : /^(?:===?|\sis\s(?!not))/);
  const hasAlternative = findOperator(outline, span, negated ? /^&&/ : /^(?:\|\||\sor\s)/) !== undefined;
  if (operator && !hasAlternative) {
    const [a, b] = [
      { start: span.start, end: operator.start },
      { start: operator.end, end: span.end },
    ];
    return equality(side(a), side(b), isOneValue(outline, a, b));
  }
  const isVague = hasAlternative || ONE_OF_SEVERAL.test(code.replace(LITERAL, '0'));
  const isFirm = !isVague && (isFalse || (negated ? /^!|!=/ : PINS).test(shape));
  return { ...equality(code, 'true', false), sides: [code], strength: isFirm ? 'firm' : 'loose' };
}

/** What the parentheses that enclose all of `span` hold, however many pairs there are. */
function insideParentheses({ bare, partners }: Outline, span: Span): Span | undefined {
  let inner: Span | undefined;
  for (let { start, end } = span; ; inner = { start: ++start, end: --end }) {
    while (start < end && !bare.charAt(start).trim()) start++;
    while (start < end && !bare.charAt(end - 1).trim()) end--;
    if (bare[start] !== '(' || partners.get(start) !== end - 1) return inner;
  }
}

/** The first match outside brackets. */
function findOperator({ bare, partners }: Outline, { start, end }: Span, operator: RegExp): Span | undefined {
  for (let at = start; at < Math.min(end, start + MAX_SIDE); at++) {
    if ('([{'.includes(bare.charAt(at))) at = partners.get(at) ?? at;
    const found = /[!=<>]/.test(bare.charAt(at - 1)) ? undefined : operator.exec(bare.slice(at, at + 8))?.[0];
    if (found) return { start: at, end: at + found.length };
  }
  return undefined;
}
