// The conventions that a program can check: sentences that forbid something written in backticks.
import { readDocument } from '../../../planning/document';
import type { Tree } from '../../../planning/tree';
import { proseLines } from '../../../text/markdown';
import { languageOf, scanSource } from '../../../text/source-code';
import type { ChangedText } from '../changes/changed-lines';

export interface Rule {
  /** The code that it forbids. */
  readonly banned: string;
  readonly sentence: string;
  /** File and line. */
  readonly source: string;
}

export interface Drift {
  readonly file: string;
  readonly line: number;
  readonly rule: string;
  readonly message: string;
  readonly source: string;
}

const PROHIBITION =
  /(?:\b(?:never|do not|don't|must not) (?:use|call|import|write)|\b(?:avoid|instead of|rather than|no)|, (?:not|never)|\bprefer `[^`]{1,80}` (?:over|to))[*_]{0,2} (?:using |the )?((?:`[^`]{2,80}`(?:,? (?:or|and|nor) |, )?){1,8})/gi;

export function readRules(tree: Tree): Rule[] {
  const paths = [tree.path('codebase', 'conventions.md'), 'CLAUDE.md', 'AGENTS.md', 'GEMINI.md'];
  const rules = paths.flatMap((path) => {
    const document = readDocument(tree, path);
    return (document ? proseLines(document) : []).flatMap(({ text, index }) =>
      [...text.matchAll(PROHIBITION)]
        .flatMap(([, list = '']) => list.split('`').filter((_, position) => position % 2 === 1))
        .map((banned) => ({
          banned,
          sentence: text.replace(/^[\s*>-]+/, '').slice(0, 200),
          source: `${path}:${index + 1}`,
        })),
    );
  });
  return [...new Map(rules.reverse().map((rule) => [rule.banned, rule])).values()].reverse();
}

export function findDrift({ path, text, lines }: ChangedText, rules: readonly Rule[]): Drift[] {
  const language = languageOf(path);
  if (!language || rules.length === 0) return [];
  const { bare, uncommented, lineAt } = scanSource(text, language);
  return rules.flatMap(({ banned, sentence, source }) => {
    const code = banned.replace(/\(\)$/, '(');
    const [before, after] = [code.at(0), code.at(-1)].map((edge = '') =>
      /\w/.test(edge) ? '[\\w$]' : /[=<>]/.test(edge) ? '[=!<>]' : '(?!)',
    );
    const escaped = code.replace(/[^\w ]/g, '\\$&');
    // A word inside a string is no use of it, unless it is the whole string, as a module's name is.
    const matches = [
      ...(/['"]/.test(code) ? uncommented : bare).matchAll(
        new RegExp(`(?<!${before})${escaped}(?!${after})`, 'g'),
      ),
      ...uncommented.matchAll(new RegExp(`(?:from |import |require\\()['"]${escaped}['"/]`, 'g')),
    ];
    const found = new Set(matches.map(({ index }) => lineAt(index)).filter((line) => lines.has(line)));
    return Array.from(found, (line) => ({ file: path, line, rule: banned, message: sentence, source }));
  });
}
