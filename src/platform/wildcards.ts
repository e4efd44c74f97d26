import { join } from 'node:path';
import { fileFacts, listFolder } from './files';

/** The paths below `dir` that a pattern names. `*` stands for part of a name and `**` for any folders. */
export function expandWildcards(dir: string, pattern: string): string[] {
  let paths = [''];
  for (const part of pattern.split('/').filter((name) => name && name !== '.')) {
    paths = [...new Set(paths.flatMap((path) => matchesIn(dir, path, part)))];
  }
  return paths.map((path) => path.slice(1));
}

function matchesIn(dir: string, path: string, part: string): string[] {
  if (!part.includes('*')) return fileFacts(join(dir, path, part)) ? [`${path}/${part}`] : [];
  const entries = listFolder(join(dir, path)).filter(({ name }) => !/^(?:\.|node_modules$)/.test(name));
  if (part !== '**') return entries.flatMap(({ name }) => (fits(name, part) ? `${path}/${name}` : []));
  const folders = entries.filter(({ kind }) => kind === 'folder');
  return [path, ...folders.flatMap(({ name }) => matchesIn(dir, `${path}/${name}`, part))];
}

/** Whether `text` matches a pattern in which `*` stands for anything. */
export function fits(text: string, pattern: string): boolean {
  const [first = '', ...pieces] = pattern.split('*');
  const last = pieces.pop();
  if (last === undefined || !text.startsWith(first)) return text === pattern;
  let position = first.length;
  for (const piece of pieces) {
    const found = text.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return text.slice(position).endsWith(last);
}
