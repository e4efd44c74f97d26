// The files that a command line plainly changes. It catches the usual ways, and does not follow a script or a variable.
import { basename, isAbsolute, join } from 'node:path';
import type { FileWrite } from '../../hosts/hooks/event';
import { splitShellWords } from '../../text/shell-words';

const TOKEN =
  /(?<=^|\s)#.*|[\d&]?>>?[&|]?|<+|[;&|()\n]|(?:"(?:[^"\\]|\\.)*"|'[^']*'|\\[^]|[^\s"'<>;&|()\\])+/g;
const SEPARATOR = /^[;&|()\n]$/;
const REDIRECTION = /^[\d&]?>>?\|?$/;
const HERE_DOCUMENT = /(?<!<)<<-?\s*['"]?(\w+)/;
/** Only the shell knows what these stand for. */
const EXPANDED = /^~|[$`]/;
const LONGEST_COMMAND = 200_000;
/** What these write is spelled out in the command. */
const TYPISTS = ['echo', 'printf', 'cat', 'tee', 'sed', 'set-content', 'add-content', 'out-file'];
/** Words that may stand before a program's name. */
const PREAMBLE = /^(?:\w+=|(?:sudo|env|command|time|if|then|else|do|[!{])$)/;

const operands = (words: readonly string[]): string[] => words.filter((word) => !word.startsWith('-'));

/** PowerShell takes a file by name, or as the first operand. */
function cmdletFile(words: readonly string[]): string[] {
  const named = words.findIndex((word) => /^-(?:literal|file)?path$/i.test(word));
  return operands(words.slice(named + 1)).slice(0, 1);
}

const TARGETS: Readonly<Record<string, (words: readonly string[]) => string[]>> = {
  'set-content': cmdletFile,
  'add-content': cmdletFile,
  'out-file': cmdletFile,
  'remove-item': cmdletFile,
  tee: operands,
  rm: operands,
  mv: operands,
  cp: (words) => operands(words).slice(-1),
  truncate: (words) => operands(words).slice(-1),
  sed: (words) =>
    words.some((word) => /^(?:-[a-zE]*i|--in-place)/.test(word)) ? operands(words).slice(-1) : [],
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

interface SimpleCommand {
  /** The separator before it. */
  readonly after: string;
  readonly words: string[];
  readonly outputs: string[];
}

function simpleCommands(line: string): SimpleCommand[] {
  let current: SimpleCommand = { after: '', words: [], outputs: [] };
  const commands = [current];
  let previous = '';
  for (const token of withoutHereDocuments(line).slice(0, LONGEST_COMMAND).match(TOKEN) ?? []) {
    const word = splitShellWords(token).join(' ').replaceAll('\\ ', ' ');
    const isWord = !/^(?:#|[\d&]?[<>])/.test(token) && !/^[\d&]?[<>]/.test(previous);
    if (SEPARATOR.test(token)) commands.push((current = { after: token, words: [], outputs: [] }));
    else if (REDIRECTION.test(previous)) current.outputs.push(word);
    else if (isWord && (current.words.length > 0 || !PREAMBLE.test(word))) current.words.push(word);
    previous = token;
  }
  return commands;
}

export function shellWrites(line: string): FileWrite[] {
  let folder: string | undefined = '.';
  const outerFolders: (string | undefined)[] = [];
  const located = (path: string): string | undefined => {
    if (!path || EXPANDED.test(path)) return undefined;
    return isAbsolute(path) ? path : folder && join(folder, path);
  };
  return simpleCommands(line).flatMap(({ after, words: [first = '', ...words], outputs }) => {
    const program = basename(first).toLowerCase();
    if (after === '(') outerFolders.push(folder);
    if (after === ')' && outerFolders.length > 0) folder = outerFolders.pop();
    if (program === 'cd' || program === 'pushd') folder = located(operands(words)[0] ?? '');
    // In a test, ">" compares.
    if (program === '[[') return [];
    const targets = Object.hasOwn(TARGETS, program) ? (TARGETS[program]?.(words) ?? []) : [];
    const added = TYPISTS.includes(program) ? line : '';
    return [...outputs, ...targets]
      .flatMap((target) => located(target) ?? [])
      .map((path) => ({ path, added }));
  });
}
