// The files that a command line plainly changes. It catches the usual ways, and does not follow a script or a variable.
import { isAbsolute, join } from 'node:path';
import type { FileWrite } from '../../hosts/hooks/event';
import { splitShellWords } from '../../text/shell-words';

const TOKEN = /(?<=^|\s)#.*|[\d&]?>>?[&|]?|<+|[;&|()\n]|(?:"(?:[^"\\]|\\.)*"|'[^']*'|\\[^]|[^\s"'<>;&|()\\])+/g;
const SEPARATOR = /^[;&|()\n]$/;
const REDIRECTION = /^[\d&]?>>?\|?$/;
const HERE_DOCUMENT = /(?<!<)<<-?\s*['"]?(\w+)/;
/** Only the shell knows what these stand for. */
const EXPANDED = /^~|[$`]/;
const LONGEST_COMMAND = 200_000;
/** What these write is spelled out in the command. */
const TYPISTS = ['echo', 'printf', 'cat', 'tee', 'sed'];

const operands = (words: readonly string[]): string[] => words.filter((word) => !word.startsWith('-'));

const TARGETS: Readonly<Record<string, (words: readonly string[]) => string[]>> = {
  tee: operands,
  rm: operands,
  mv: operands,
  cp: (words) => operands(words).slice(-1),
  truncate: (words) => operands(words).slice(-1),
  sed: (words) => (words.some((word) => /^(?:-[a-zE]*i|--in-place)/.test(word)) ? operands(words).slice(-1) : []),
};

function withoutHereDocuments(command: string): string {
  let closing: string | undefined;
  const isCommand = (line: string): boolean => {
    const isInside = closing !== undefined;
    if (!isInside) closing = HERE_DOCUMENT.exec(line)?.[1];
    else if (line.trim() === closing) closing = undefined;
    return !isInside;
  };
  return command.split('\n').filter(isCommand).join('\n');
}

function simpleCommands(line: string): { words: string[]; outputs: string[] }[] {
  let current = { words: [] as string[], outputs: [] as string[] };
  const commands = [current];
  let previous = '';
  for (const token of withoutHereDocuments(line).slice(0, LONGEST_COMMAND).match(TOKEN) ?? []) {
    const word = splitShellWords(token).join(' ').replaceAll('\\ ', ' ');
    if (SEPARATOR.test(token)) commands.push((current = { words: [], outputs: [] }));
    else if (REDIRECTION.test(previous)) current.outputs.push(word);
    else if (!/^(?:#|[\d&]?[<>])/.test(token) && !/^[\d&]?[<>]/.test(previous)) current.words.push(word);
    previous = token;
  }
  return commands;
}

export function shellWrites(line: string): FileWrite[] {
  let folder: string | undefined = '.';
  const located = (path: string): string | undefined => {
    if (!path || EXPANDED.test(path)) return undefined;
    return isAbsolute(path) ? path : folder && join(folder, path);
  };
  return simpleCommands(line).flatMap(({ words: [program = '', ...words], outputs }) => {
    if (program === 'cd' || program === 'pushd') folder = located(operands(words)[0] ?? '');
    // In a test, ">" compares.
    if (program === '[[' || words[0] === '[[') return [];
    const targets = Object.hasOwn(TARGETS, program) ? (TARGETS[program]?.(words) ?? []) : [];
    const added = TYPISTS.includes(program) ? line : '';
    return [...outputs, ...targets].flatMap((target) => located(target) ?? []).map((path) => ({ path, added }));
  });
}
