// Small deliberate faults in the lines that a phase changed. Pure.
import { applyEdits } from '../../../text/edits';
import { type Language, languageOf, scanSource } from '../../../text/source-code';
import type { ChangedText } from '../changes/changed-lines';

export interface Mutant {
  readonly file: string;
  readonly line: number;
  /** Counted from 1. It tells two like operators of one line apart. */
  readonly column: number;
  readonly from: string;
  readonly to: string;
  /** The line as it is without the fault. */
  readonly text: string;
  /** The whole file with it. */
  readonly content: () => string;
}

/** Each swap keeps the types as they were, so that the compiler cannot do the tests' work. */
const SWAPS: Readonly<Record<string, string>> = {
  '===': '!==',
  '!==': '===',
  '==': '!=',
  '!=': '==',
  '<=': '>',
  '>=': '<',
  '<': '>=',
  '>': '<=',
  '+': '-',
  '-': '+',
  '*': '/',
  '/': '*',
  '+=': '-=',
  '-=': '+=',
  '&&': '||',
  '||': '&&',
  and: 'or',
  or: 'and',
  true: 'false',
  false: 'true',
  True: 'False',
  False: 'True',
};

// Spaces on both sides tell an operator from a generic's bracket, a sign or a pointer. Strings are only added.
const SYMBOLS = String.raw`(?<=[\w)\]] )(?:[<>]=?|[-*/]|[-+]=(?! ")|\+(?! "))(?= )|(?<=[\w)\]"] )(?:[=!]==?|&&|\|\|)(?=\s)`;
// In `string | false` the word is a type, and no test could notice its change.
const BOOLEANS = String.raw`(?<! \| )\b(?:true|false)\b(?! \|[^|])`;
const OPERATORS = (language: Language): RegExp =>
  new RegExp(`${SYMBOLS}|${language === 'python' ? '\\b(?:and|or|True|False)\\b' : BOOLEANS}`, 'g');
const DECLARATION_ONLY = /^\s*(?:import|from|use|package|export \*|(?:export )?type)\b/;

export function mutantsOf({ path, text, lines }: ChangedText): Mutant[] {
  const language = languageOf(path);
  if (!language || language === 'script') return [];
  const { bare, lineAt } = scanSource(text, language);
  const testsStart = language === 'rust' ? bare.indexOf('#[cfg(test)]') : -1;
  const sourceLines = text.split('\n');
  return [...bare.slice(0, testsStart < 0 ? undefined : testsStart).matchAll(OPERATORS(language))].flatMap(
    ({ 0: from, index: start }) => {
      const [line, to = from] = [lineAt(start), SWAPS[from]];
      const written = sourceLines[line - 1]?.slice(0, 200) ?? '';
      if (!lines.has(line) || DECLARATION_ONLY.test(written)) return [];
      const content = (): string => applyEdits(text, [{ start, end: start + from.length, text: to }]);
      const column = start - text.lastIndexOf('\n', start);
      return { file: path, line, column, from, to, text: written.trim(), content };
    },
  );
}

/** The same `count` of `items` for the same seed, in their own order. */
export function sample<T>(items: readonly T[], count: number, seed: number): T[] {
  const MODULUS = 2 ** 31 - 1;
  let state = (seed % (MODULUS - 1)) + 1;
  const draws = items.map((item, index) => ({ item, index, draw: (state = (state * 48_271) % MODULUS) }));
  // The first draws from a small seed are small, so it is their low digits that are compared.
  const chosen = draws.sort((a, b) => (a.draw % 65_521) - (b.draw % 65_521)).slice(0, count);
  return chosen.sort((a, b) => a.index - b.index).map(({ item }) => item);
}
