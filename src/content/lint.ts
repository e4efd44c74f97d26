// Checks that the prompts can be followed: each call parses, and whatever they name exists.
import { PanError } from '../error';
import { splitShellWords } from '../text/shell-words';
import { sortWords, syntaxOf } from '../verb/command-line';
import { findVerb, type VerbSource } from '../verb/lookup';
import { flagName } from '../verb/signature';
import { CONTENT_FOLDERS, type ContentKind, contentNames, readContent } from './library';

export interface Names {
  readonly verbs: VerbSource;
  readonly content: Readonly<Record<ContentKind, readonly string[]>>;
}

const KINDS = Object.keys(CONTENT_FOLDERS) as ContentKind[];
const CALL = /`(pan-tools [^`]+)`|^\s*(pan-tools .+)$/gm;
const PLACEHOLDER = /<[^<>]+>/g;
/** One permission rule has to cover every call, and it has to run in PowerShell too. */
const SHELL_SYNTAX = /[|;&>]|\$[({\w]/;
/** There a shell would run the backticks of a message, and drop the `$5` of a price. */
const FILLED_IN_DOUBLE_QUOTES = /^[^"]*(?:"[^"]*"[^"]*)*"[^"]*…/;
/** Names with our prefix that are not agents. */
const OTHER_NAMES = /^pan-(?:tools|wizard|verdict|local-patches|file-manifest)/;

export function knownNames(verbs: VerbSource, root?: string): Names {
  return {
    verbs,
    content: Object.fromEntries(KINDS.map((kind) => [kind, contentNames(kind, root)])) as Record<
      ContentKind,
      string[]
    >,
  };
}

/** Every problem in the markdown tree, each starting with its file. */
export function lintContent(verbs: VerbSource, root?: string): string[] {
  const names = knownNames(verbs, root);
  return KINDS.flatMap((kind) =>
    names.content[kind].flatMap((name) =>
      caught(() => lintText(readContent(kind, name, root), names)).map(
        (problem) => `${CONTENT_FOLDERS[kind]}/${name}.md: ${problem}`,
      ),
    ),
  );
}

export function lintText(text: string, names: Names): string[] {
  const missing = (kind: ContentKind, pattern: RegExp): string[] =>
    [...text.matchAll(pattern)]
      .map(([, name = '']) => name)
      .filter((name) => !names.content[kind].includes(name) && !OTHER_NAMES.test(name))
      .map((name) => `there is no ${kind} "${name}"`);
  return [
    ...[...text.matchAll(CALL)].flatMap(([, inSpan, onLine]) => {
      const call = inSpan ?? onLine ?? '';
      return caught(() => lintCall(call, names)).map((problem) => `"${call}": ${problem}`);
    }),
    ...missing('command', /\/pan:([a-z][\w-]*)/g),
    ...missing('agent', /(?<![\w/.-])(pan-[a-z][\w-]*\w)/g),
    ...missing('workflow', /^workflow: (\S+)$/gm),
    ...[...text.matchAll(/\{\{(?!(?:spawn|ask|terminal|commands)\}\}).*?\}\}/g)].map(
      ([placeholder]) => `${placeholder} is not a placeholder`,
    ),
  ];
}

function lintCall(call: string, { verbs, content }: Names): string[] {
  // The host puts the user's own words, if any, in place of $ARGUMENTS.
  const filled = call.replace(PLACEHOLDER, '…').replace(' $ARGUMENTS', '');
  if (SHELL_SYNTAX.test(filled.replace(/"[^"$]*"|'[^']*'/g, ''))) return ['it is more than one plain call'];
  if (FILLED_IN_DOUBLE_QUOTES.test(filled)) return ['what is filled in belongs in single quotes'];
  const words = splitShellWords(filled).slice(1);
  if (words.includes('--help')) return [];
  const { verb, rest } = findVerb(verbs, words);
  const syntax = syntaxOf(verb);
  const given = sortWords(syntax, rest);
  const literal = (key: string): string[] => (given.get(key) ?? []).filter((word) => !word.includes('…'));

  const problems = Object.entries({ ...syntax.args, ...syntax.flags }).flatMap(([key, { choices }]) =>
    literal(key)
      .filter((word) => choices?.includes(word) === false)
      .map((word) => `${flagName(key)} cannot be "${word}"`),
  );
  const named: [ContentKind | undefined, string[]] =
    verb.name === 'brief'
      ? ['agent', literal('agent').map((role) => `pan-${role.replace(/^pan-/, '')}`)]
      : [
          verb.name === 'show' ? KINDS.find((kind) => kind === literal('kind')[0]) : undefined,
          literal('names'),
        ];
  const [kind, wanted] = named;
  return [
    ...problems,
    ...(kind
      ? wanted.filter((name) => !content[kind].includes(name)).map((name) => `there is no ${kind} "${name}"`)
      : []),
  ];
}

function caught(lint: () => string[]): string[] {
  try {
    return lint();
  } catch (error) {
    if (error instanceof PanError) return [error.message];
    throw error;
  }
}
