// Whether a test gets to a place in its code, and whether a failure there would be noticed.
import {
  type Block,
  blockAfter,
  blocksAround,
  functionName,
  type Outline,
  scanTo,
  statementStart,
} from '../../../text/code-outline';
import { Tally } from '../../../text/groups';

export type Reach = 'always' | 'sometimes' | 'never';

const CONTROL =
  /^(?:if|else|elif|for|while|do|try|catch|except|finally|switch|match|with|loop|select)(?![\w$])/;
const BRANCH = /^(?:if|else|elif|switch|match|case|default|catch|except)\b|(?:&&|\|\||\?)$/;
const NEVER =
  /^(?:else )?(?:if|elif|while) ?\(?(?:false|False|0|null|None|!true|not True)(?:\)?:?$| ?(?:&&|and\b))|(?:&&|\band) ?(?:false|False)\)?:?$|^(?:false|0) ?(?:&&|\?)$|^true ?\|\|$|^for\b.* (?:of|in) (?:\[\]|range\(0\))\)?:?$/;
const SURE = /^if ?\(?(?:true|True|1)\)?:?$/;
const FAILS = /\b(?:throw|raise|fail|reject|done|panic|Fatalf?|Errorf?)\b/;
const DOES_NOTHING = /^\s*(?:(?:pass|(?:console\.\w+|print)\([^()]*\));?\s*)?$/;

export function reachFinder(outline: Outline): (offset: number) => Reach {
  const exits = findExits(outline);
  let words: Tally | undefined;
  const isUncalled = (block: Pick<Block, 'header' | 'headerStart'>): boolean => {
    const isPassed = /[(,=]\s*$/.test(
      outline.bare.slice(Math.max(block.headerStart - 40, 0), block.headerStart),
    );
    const name =
      /^(?:async )?(?:function|const|let|var) /.test(block.header) && !isPassed
        ? functionName(block)
        : undefined;
    return name !== undefined && (words ??= new Tally(outline.bare.match(/[\w$]+/g) ?? [])).count(name) === 1;
  };

  return (offset) => {
    const around = blocksAround(outline, offset);
    const guards = [guardOf(outline, offset), ...around];
    const caught = around.map((block) => catching(outline, block));
    const isPast = (from: Map<Block | undefined, number>): boolean =>
      [...around, undefined].some((block) => (from.get(block) ?? Infinity) <= offset);
    if (
      isPast(exits.certain) ||
      caught.includes('never') ||
      guards.some((guard) => NEVER.test(guard.header) || isUncalled(guard))
    )
      return 'never';
    // A callback that the test does not wait for, or expects to fail.
    const isDeferred = ({ headerStart, header }: (typeof guards)[number]): boolean =>
      /\b(?:setTimeout|setImmediate|throws|rejects)\(\s*$|\[\]\.\w+\(\s*$/.test(
        outline.bare.slice(Math.max(headerStart - 30, 0), headerStart),
      ) && header !== '';
    const isBranch = guards.some(
      (guard) => (BRANCH.test(guard.header) && !SURE.test(guard.header)) || isDeferred(guard),
    );
    return isBranch || isPast(exits.possible) || caught.includes('sometimes') ? 'sometimes' : 'always';
  };
}

/** What stands before a statement and governs it without braces: `if (slow)`, `ready &&`, `const check = () =>`. */
function guardOf(outline: Outline, offset: number): Pick<Block, 'header' | 'headerStart'> {
  const headerStart = statementStart(outline, offset);
  const before = outline.bare.slice(Math.max(headerStart, offset - 600), offset);
  const header = before.replace(/\bawait\s*$/, '').trim();
  if (!/\n[ \t]*(?:await )?$/.test(before)) return { header, headerStart };
  // On the line above, it is the previous statement unless it is visibly unfinished.
  const isBareIf =
    /^(?:else )?if ?\(/.test(header) &&
    outline.partners.get(headerStart + header.indexOf('(')) === headerStart + header.length - 1;
  return {
    header:
      outline.language !== 'python' && (isBareIf || /(?:&&|\|\||=>|\belse)$/.test(header)) ? header : '',
    headerStart,
  };
}

/** For each block, the offset from which it is left for certain, and for each function, possibly. */
function findExits(outline: Outline): Record<'certain' | 'possible', Map<Block | undefined, number>> {
  const exits = {
    certain: new Map<Block | undefined, number>(),
    possible: new Map<Block | undefined, number>(),
  };
  for (const { index } of outline.bare.matchAll(/(?<![\w$.])(?:return\b|process\.exit\(0?\))/g)) {
    const around = blocksAround(outline, index);
    const depth = around.findIndex((block) => isFunctionBody(outline, block));
    const [own, inner] = [around[depth], depth < 0 ? around : around.slice(0, depth)];
    const guards = [guardOf(outline, index).header, ...inner.map(({ header }) => header)].filter(
      (header) => header && !SURE.test(header),
    );
    const end = statementEnd(outline, index);
    const mark = (kind: keyof typeof exits, block: Block | undefined): void => {
      if (!exits[kind].has(block)) exits[kind].set(block, end);
    };
    // A branch that has already failed the test may leave it.
    const branch = outline.bare.slice(Math.max(inner[0]?.start ?? index, index - 400), end).slice(0, 800);
    if (guards.length === 0) mark('certain', own);
    else if (!FAILS.test(branch)) mark('possible', own);
  }
  return exits;
}

/** After a type in braces, as in `func done() chan struct{} {`, a function seems to have no header, like a bare block. */
function isFunctionBody({ language, bare }: Outline, { header, parent, start }: Block): boolean {
  if (header !== '') return !CONTROL.test(header);
  return language === 'go' || !parent || bare.endsWith('} {', start);
}

function statementEnd(outline: Outline, start: number): number {
  const { bare, language } = outline;
  let end = scanTo(outline, start, ';\n');
  const goesOn = (): boolean =>
    /^\s*[.?:&|]/.test(bare.slice(end, end + 80)) ||
    /(?:[&|?:,]|=>)\s*$/.test(bare.slice(Math.max(end - 8, 0), end));
  for (let lines = 0; lines < 50 && language !== 'python' && bare[end] === '\n' && goesOn(); lines++)
    end = scanTo(outline, end + 1, ';\n');
  return end;
}

/** What becomes of a failure inside this block. */
function catching(outline: Outline, block: Block): Reach {
  const { bare, language } = outline;
  if (
    /^with .*(?:suppress|raises)\((?:AssertionError|(?:Base)?Exception)\)/.test(block.header) &&
    language === 'python'
  )
    return 'sometimes';
  if (
    /^\}\s*\)\s*\.catch\(\s*\(\w*\)\s*=>\s*(?:\{\s*\}|null|undefined)\s*\)/.test(
      bare.slice(block.end, block.end + 60),
    )
  )
    return 'never';
  const handler = /^try\b/.test(block.header) ? blockAfter(outline, block.end) : undefined;
  const catchesAssertions =
    language === 'js'
      ? /^catch\b/
      : language === 'python'
        ? /^except(?: *$|.*\b(?:AssertionError|(?:Base)?Exception)\b)/
        : /^catch.*(?:Error|Throwable)\b/;
  if (!handler || !catchesAssertions.test(handler.header)) return 'always';
  const body = bare.slice(handler.start, Math.min(handler.end, handler.start + 2000));
  return FAILS.test(body) ? 'always' : DOES_NOTHING.test(body) ? 'never' : 'sometimes';
}
