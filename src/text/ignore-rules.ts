// The patterns of a .gitignore, for a project in which git cannot be asked.
import { splitLines } from './lines';

export interface IgnoreRule {
  /** The folder of the file that holds it, with its closing slash. Empty for the root. */
  readonly folder: string;
  readonly pattern: RegExp;
  readonly isException: boolean;
  readonly foldersOnly: boolean;
}

const PIECE = /(?<=^|\/)\*\*(?:\/|$)|\*+|\[!?[\w.-]+\]|\\?./g;

function toExpression(piece: string): string {
  if (piece === '**/') return '(?:[^/]+/)*';
  if (piece.startsWith('*')) return '[^/]*';
  if (piece === '?') return '[^/]';
  if (piece.length > 2)
    return piece
      .replace('[!', '[^')
      .replace(/(.)-(.)/g, (range, a: string, b: string) => (a <= b ? range : a));
  return piece.slice(-1).replace(/\W/, '\\$&');
}

export function parseIgnoreRules(source: string, folder: string): IgnoreRule[] {
  return splitLines(source).flatMap(({ text }) => {
    const line = text.endsWith('\\ ') ? text : text.trimEnd();
    if (!line || line.startsWith('#')) return [];
    const glob = line.replace(/^!|\/$/g, '');
    const expression = glob.replace(/^\//, '').replace(PIECE, toExpression);
    return {
      folder,
      pattern: new RegExp(`${glob.includes('/') ? '^' : '(?:^|/)'}${expression}$`),
      isException: line.startsWith('!'),
      foldersOnly: line.endsWith('/'),
    };
  });
}

/** The last rule that matches decides. Nothing under an ignored folder should be asked about. */
export function isIgnored(rules: readonly IgnoreRule[], path: string, isFolder: boolean): boolean {
  const rule = rules.findLast(
    ({ folder, pattern, foldersOnly }) =>
      (isFolder || !foldersOnly) && pattern.test(path.slice(folder.length)),
  );
  return rule !== undefined && !rule.isException;
}
