// The bloat that one file shows by itself.
import { argumentsAt, type Block, codeIn, functionName, type Outline } from '../../../text/code-outline';
import type { Span } from '../../../text/edits';
import { groupBy, Tally } from '../../../text/groups';
import { oneLine } from '../../../text/lines';
import { countBelow } from '../../../text/source-code';
import type { Pattern, Spot } from './patterns';

export interface SourceFile extends Outline {
  readonly path: string;
  /** How often each name occurs. Strings count, since a template may use a name; comments do not. */
  readonly names: Tally;
}

const MOST = { lines: 50, parameters: 5, depth: 4, usesOfNumber: 2 };
const CONTROL = /^(?:if|else|elif|for|foreach|while|do|switch|match|try|catch|except|with|loop)\b/;
const ORDINARY_NUMBERS = new Set(['10', '100', '1000', '0.0', '1.0', '0.5']);
const NUMBER = /(?<![\w.$])(?:\d+\.\d+|[1-9]\d+)(?![\w.])/g;
const NAMES_A_CONSTANT = /\b[A-Z][A-Z\d_]+\b[^=\n]{0,40}[=:]|#define/;
/** Declarations of literals, which cannot throw. A call, a property or an unknown name can. */
const HARMLESS =
  /^(?:(?:const|let|var) [\w$]+ ?=|return) ?(?:[\d\s+*/%.-]+|true|false|null|(['"]) *\1|\[\]|\{\})$/;
const IMPORTS: Readonly<Record<string, RegExp>> = {
  js: /^(?:import\s+(?:type\s+)?([\w$\s,{}*]{1,2000}?)\s+from\s*['"]|(?:const|let|var)\s+([\w$\s,{}:]{1,2000}?)\s*=\s*require\()/gm,
  python: /^(?:from\s+(?!__future__)[\w.]+\s+)?import +(?:\(([^)]{1,2000})\)|(.+))/gm,
};

export const namesIn = (code: string): string[] => code.match(/[\p{L}_$][\p{L}\d_$]*/gu) ?? [];

export function spotAt(
  { path, lineAt }: SourceFile,
  pattern: Pattern,
  { start, end }: Span,
  subject: string,
  message: string,
  saved = 0,
): Spot {
  const [line, last] = [lineAt(start), lineAt(end)];
  return {
    pattern,
    file: path,
    line,
    end_line: last,
    subject,
    message,
    loc_saved: Math.min(saved, last - line + 1),
  };
}

export function wholeOf({ bare }: Outline, { headerStart, start, end }: Block): Span {
  return { start: headerStart + Math.max(bare.slice(headerStart, start).search(/\S/), 0), end };
}

function ownerOf(block: Block): string {
  for (let outer: Block | undefined = block; outer; outer = outer.parent) {
    const name = functionName(outer);
    if (name) return name;
  }
  return 'the top level';
}

function unusedImports(file: SourceFile): Spot[] {
  const statement = IMPORTS[file.language];
  // A package's __init__ imports in order to export.
  if (!statement || file.path.endsWith('__init__.py')) return [];
  return [...file.bare.matchAll(statement)].flatMap(({ 0: whole, 1: some, 2: others = '', index }) => {
    if (/\bnoqa\b/.test(file.text.slice(index, index + whole.length))) return [];
    const bound = (some ?? others).split(',').flatMap((part) => {
      const names = namesIn(part);
      return (file.language === 'python' && !names.includes('as') ? names[0] : names.at(-1)) ?? [];
    });
    // The path of the module often repeats the name, so the statement's own line does not count.
    const lineEnd = file.bare.indexOf('\n', index + whole.length);
    const own = new Tally(namesIn(file.uncommented.slice(index, lineEnd < 0 ? undefined : lineEnd)));
    const isUsedByJsx = (name: string): boolean => ['React', 'h'].includes(name) && /<\/|\/>/.test(file.bare);
    const unused = bound.filter(
      (name) => file.names.count(name) === own.count(name) && !isUsedByJsx(name) && !isUsedOnLine(name),
    );
    function isUsedOnLine(name: string): boolean {
      return namesIn(file.bare.slice(index + whole.length, lineEnd < 0 ? undefined : lineEnd)).includes(name);
    }
    const span = { start: index, end: index + whole.length };
    return unused.map((name) =>
      spotAt(
        file,
        'unused_import',
        span,
        name,
        `${name} is imported and never used.`,
        bound.length === 1 ? 1 : 0,
      ),
    );
  });
}

function phantomTries(file: SourceFile): Spot[] {
  const statements = (block: Block): string[] =>
    file.bare
      .slice(block.start, block.end)
      .split(/[;\n]/)
      .flatMap((statement) => statement.trim() || []);
  return [...groupBy(file.blocks, ({ parent }) => parent).values()].flatMap((siblings) =>
    siblings.flatMap((block, index) => {
      const [handler, next] = [siblings[index + 1], siblings[index + 2]];
      if (block.header !== 'try' || !handler || !/^(?:catch|except)\b/.test(handler.header)) return [];
      // A further clause gives the first its purpose: it exempts one error, or cleans up.
      if (/^(?:catch|except|finally|else)\b/.test(next?.header ?? '')) return [];
      const caught = namesIn(handler.header).at(-1);
      const onlyRethrows = [`throw ${caught}`, `raise ${caught}`, 'raise', 'throw'].includes(
        statements(handler).join(),
      );
      if (!onlyRethrows && !statements(block).every((statement) => HARMLESS.test(statement))) return [];
      const fault = onlyRethrows ? 'only throws again what it caught' : 'guards code that cannot throw';
      const span = { start: wholeOf(file, block).start, end: handler.end };
      const saved = file.lineAt(handler.end) - file.lineAt(handler.start) + 2;
      return spotAt(
        file,
        'phantom_try_catch',
        span,
        ownerOf(block),
        `A try in ${ownerOf(block)} ${fault}.`,
        saved,
      );
    }),
  );
}

function magicNumbers(file: SourceFile): Spot[] {
  const lines = file.bare.split('\n');
  // A line without a name is a row of a table.
  const isInLogic = lines.map((line) => /[a-z]/i.test(line) && !NAMES_A_CONSTANT.test(line.slice(0, 200)));
  const uses = [...file.bare.matchAll(NUMBER)].filter(
    ({ 0: number, index }) => !ORDINARY_NUMBERS.has(number) && isInLogic[file.lineAt(index) - 1],
  );
  return [...groupBy(uses, ([number]) => number)].flatMap(([number, found]) => {
    const count = new Set(found.map(({ index }) => file.lineAt(index))).size;
    const at = found[0]?.index ?? 0;
    return count > MOST.usesOfNumber
      ? spotAt(
          file,
          'magic_number',
          { start: at, end: at },
          number,
          `${number} stands on ${count} lines without a name.`,
        )
      : [];
  });
}

function parameterCount(file: SourceFile, block: Block, name: string): number {
  const header = file.bare.slice(block.headerStart, block.start);
  const opening = header.indexOf('(', header.indexOf(name));
  if (opening < 0) return 0;
  // The commas inside a type's angle brackets separate no parameters.
  let depth = 0;
  return argumentsAt(file, block.headerStart + opening).filter((span) => {
    const [code, isNew] = [codeIn(file, span), depth <= 0];
    depth += (code.match(/\w</g)?.length ?? 0) - (code.match(/(?<![=\-\s])>/g)?.length ?? 0);
    return isNew && !/^(?:&?(?:mut )?self|cls|[*/]|)$/.test(code);
  }).length;
}

function bulkyFunctions(file: SourceFile): Spot[] {
  const starts = Array.from(file.uncommented.matchAll(/\S.*/g), ({ index }) => index);
  const linesBefore = (offset: number): number => countBelow(starts, offset, (start) => start);
  return file.blocks.flatMap((block) => {
    const name = functionName(block);
    if (!name) return [];
    const span = wholeOf(file, block);
    const lines = linesBefore(block.end) - linesBefore(block.start);
    const parameters = parameterCount(file, block, name);
    const signature = { start: span.start, end: block.start };
    return [
      ...(lines > MOST.lines
        ? [spotAt(file, 'long_function', span, name, `${name} has ${lines} lines of code.`)]
        : []),
      ...(parameters > MOST.parameters
        ? [spotAt(file, 'wide_params', signature, name, `${name} takes ${parameters} parameters.`)]
        : []),
    ];
  });
}

function deepNesting(file: SourceFile): Spot[] {
  const depths = new Map<Block | undefined, number>();
  return file.blocks.flatMap((block) => {
    const isControl = CONTROL.test(block.header);
    const depth = functionName(block) ? 0 : (depths.get(block.parent) ?? 0) + Number(isControl);
    depths.set(block, depth);
    if (!isControl || depth !== MOST.depth + 1) return [];
    const message = `${ownerOf(block)} nests more than ${MOST.depth} deep, at "${oneLine(block.header).slice(0, 60)}".`;
    return spotAt(file, 'deep_nesting', wholeOf(file, block), ownerOf(block), message);
  });
}

export function bloatWithin(file: SourceFile): Spot[] {
  return [unusedImports, phantomTries, magicNumbers, bulkyFunctions, deepNesting].flatMap((find) =>
    find(file),
  );
}
