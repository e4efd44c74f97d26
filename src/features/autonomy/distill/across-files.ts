// The bloat that shows only beside the project's other files.
import { codeIn, functionName, scanTo } from '../../../text/code-outline';
import type { Tally } from '../../../text/groups';
import { type SourceFile, spotAt, wholeOf } from './in-file';
import { shortId, type Spot } from './patterns';

const REPEAT = { lines: 6, characters: 160 };
/** Lines that any two files share without one having copied the other. */
const BOILERPLATE = /^(?:[\W_]*$|(?:import|from|use|using|package|#include)\b|[\w$]+,$|.{0,200}\brequire\()/;
const EXPORT =
  /^(?:export\s+(?:async\s+)?(?:function\*?|class|const|let)\s+([\w$]+)|(?:module\.)?exports\.([\w$]+)\s*=)/gm;
/** Users, tools and frameworks load these by their path. */
const LOADED_FROM_OUTSIDE =
  /(?:^|\/)(?:index|main|mod|route|page|layout|middleware|\+[\w.-]+|[\w.-]+\.(?:config|stories|d))\.\w+$|(?:^|\/)(?:pages|routes|api|bin|migrations)\//;

/** `names` counts each name over the whole project, its tests and documents included. */
export function unusedNames(file: SourceFile, names: Tally, isEntry: boolean): Spot[] {
  const isOpen = file.language !== 'js' || isEntry || LOADED_FROM_OUTSIDE.test(file.path);
  const exports = (isOpen ? [] : [...file.bare.matchAll(EXPORT)]).flatMap(
    ({ 1: own, 2: other = '', index }) => {
      const name = own ?? other;
      if (names.count(name) > 1) return [];
      const span = { start: index, end: scanTo(file, index, ';\n') };
      return spotAt(
        file,
        'unreferenced_export',
        span,
        name,
        `Nothing in the project uses ${name}.`,
        Infinity,
      );
    },
  );
  const factories = file.blocks.flatMap((block) => {
    const name = functionName(block) ?? '';
    if (!/^(?:create|make|build)[A-Z_]/.test(name) || names.count(name) !== 2) return [];
    const made = /^return (?:new )?([A-Z][\w$]*)\([^()\n]*\);?$/.exec(codeIn(file, block))?.[1];
    const message = `${name} only constructs a ${made}, for one caller.`;
    return made ? spotAt(file, 'single_instance_factory', wholeOf(file, block), name, message, Infinity) : [];
  });
  return [...exports, ...factories];
}

/** Give it the files one after another. It reports each later copy of what it has seen. */
export function repeatFinder(): (file: SourceFile) => Spot[] {
  const firstSeen = new Map<string, { path: string; line: number; index: number }>();
  return ({ path, uncommented }) => {
    const lines = uncommented
      .split('\n')
      .map((text, index) => ({ text: text.trim(), line: index + 1 }))
      .filter(({ text }) => !BOILERPLATE.test(text));
    const copies: { from: number; to: number; text: string; of: string }[] = [];
    for (let index = 0; index + REPEAT.lines <= lines.length; index++) {
      const window = lines.slice(index, index + REPEAT.lines);
      const text = window.map((each) => each.text).join('\n');
      if (text.length < REPEAT.characters) continue;
      const [first, last] = [firstSeen.get(text), copies.at(-1)];
      if (!first) firstSeen.set(text, { path, line: window[0]?.line ?? 0, index });
      if (!first || (first.path === path && index - first.index < REPEAT.lines)) continue;
      if (last && last.to >= index) last.to = index + REPEAT.lines - 1;
      else
        copies.push({ from: index, to: index + REPEAT.lines - 1, text, of: `${first.path}:${first.line}` });
    }
    return copies.map(({ from, to, text, of }) => ({
      pattern: 'repeated_block',
      file: path,
      line: lines[from]?.line ?? 0,
      end_line: lines[to]?.line ?? 0,
      subject: shortId('block', text),
      message: `${to - from + 1} lines repeat those at ${of}.`,
      loc_saved: to - from,
    }));
  };
}
