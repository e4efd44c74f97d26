// Paths that an instruction file names, and that are not there.
import { posix } from 'node:path';
import type { Span } from '../../../text/edits';
import { foldersAbove, type Ground } from './ground';
import { movedTo, removals } from './history';
import { found, type InstructionFile, type Piece, type Statement, type Untruth } from './statements';

/**
 * A `link` is a path, and a `location` says flatly that a file is there. A `mention` may be an example, a
 * build's output, a branch or a route, so it counts only if git knew such a path.
 */
type Form = 'link' | 'location' | 'mention';

interface PathClaim extends Span {
  readonly file: string;
  readonly text: string;
  readonly form: Form;
}

/** Not `handlers[name](req.body)`. */
const LINK = /(?:(?<!\w\[\w{0,40})\]\(|^ {0,3}\[[^\]^\n]{1,200}\]: +)([^\s()<>#?]{1,300})(?=[\s)#?]|$)/gm;
/** A site without its scheme, or a page that is built from a source. */
const ON_THE_WEB = /^(?:www\.|[\w.-]+\.(?:com|org|net|io|dev)(?:\/|$))|\.html$/;
const IMPORT = /(?<=^|\s)@([\w./-]{1,300}\.md)(?![\w/-])/g;
const WORD = /(?<=^|\s)([^\s:#]{1,300})(?=(?::\d[\d:-]*|#[\w-]*)?(?:\s|$))/g;
const NAME = /^[\p{L}\p{N}_.+([][\p{L}\p{N}_.+@ ()[\]-]*$/u;
/** Routers give folders names such as `(shop)` and `[id]`, and people write placeholders so. */
const BRACKET = /[()[\]]/;
const PLACEHOLDER =
  /(?:^|[/._-])(?:[Mm]y|[Yy]our|[Ss]ome|[Nn]ew)[A-Z_-]|(?:^|[/._-])(?:foo|bar|baz|xyz|example|name|x+|n{2,}|yyyy)(?:[/._-]|$)|[a-z]Name\b|XX|NN|YYYY|Foo|Xxx|path\/to|\.\.\./;
const FILE_ENDING =
  /\.(?:[cm]?[jt]sx?|vue|svelte|astro|py|go|rs|rb|php|java|kts?|swift|dart|cs|[ch]|[ch]pp|exs?|lua|sh|sql|prisma|s?css|mdx?|toml|ya?ml)$/;
const ENDING = /\.\w+$/;

const LOCATING_VERB =
  /\b(?:(?:is|are|lives?|lies?|defined|declared|configured|handled|implemented|documented|found|kept|located) (?:in|at)|is|are|see|read) \W{0,3}$/i;
/** What stands before and after a path in a list of files: `path` - purpose, Purpose: `path`, or a table's cell. */
const ENTRY_OPENING = /^\s*(?:(?:[-*+]|\d+\.) +(?:[^`:]{1,25}:\** )?)?\**`$|\|\s*`$/;
const ENTRY_ENDING = /^`\**\s*(?:$|[-–—:|(.]|(?:is|has|holds|contains|defines|handles|exports)\b)/;
const LONGEST_SENTENCE = 2000;
const OF_A_KIND =
  /\b(?:each|every|so|nam(?:es?|ed|ing)|numbered|patterns?|formats?|examples?|ex|good|bad|correct|wrong|(?:git)?ignored|untracked|builds?|built)\b/i;

/** The wordings are English, so a file in another language raises no alarm over its examples. */
function locates({ text, start, words, setting }: Statement, code: Piece): boolean {
  if (text.length > LONGEST_SENTENCE) return false;
  const [before, after] = [
    text.slice(0, code.start - start),
    text.slice(code.start - start + code.text.length),
  ];
  return (
    !/\s/.test(code.text) &&
    !BRACKET.test(code.text) &&
    !OF_A_KIND.test(`${setting} ${words}`) &&
    (LOCATING_VERB.test(before) || (ENTRY_OPENING.test(before) && ENTRY_ENDING.test(after)))
  );
}

function claimsIn({ path: file, statements }: InstructionFile): PathClaim[] {
  const as = (form: Form) => (match: Span & Piece) => ({ ...match, file, form });
  // A broken link is broken whatever its sentence says.
  const linked = statements
    .flatMap(({ words, start }) =>
      [LINK, IMPORT].flatMap((pattern) => found({ text: words, start }, pattern)),
    )
    .map((match) => as(ON_THE_WEB.test(match.text) ? 'mention' : 'link')(match));
  const quoted = statements
    .filter(({ isHedged }) => !isHedged)
    .flatMap((statement) =>
      statement.code.flatMap((code) =>
        found(code, WORD).map(as(locates(statement, code) ? 'location' : 'mention')),
      ),
    );
  return [...linked, ...quoted]
    .filter(({ text }) => /[./]/.test(text) && isPath(plain(text)) && !PLACEHOLDER.test(text))
    .sort((a, b) => a.start - b.start);
}

const isPath = (text: string): boolean => text.split('/').every((name) => NAME.test(name));
const plain = (text: string): string => text.replaceAll('%20', ' ').replace(/\/$/, '');

/** From the file's own folder, then from each above it. None if it leads out of the project. */
function readings({ file, text }: PathClaim): { base: string; path: string }[] {
  const all = foldersAbove(file).map((base) => ({ base, path: posix.join(base, plain(text)) }));
  return all.filter(({ path }) => path !== '.' && !/^\.\.(?:\/|$)/.test(path));
}

/** People leave off the front of a path, and an import leaves off or changes its ending. */
function endsOfPaths({ paths }: Ground): Set<string> {
  const whole = new Set(paths.flatMap((path) => [path, path.replace(ENDING, ''), ...foldersAbove(path)]));
  return new Set(
    [...whole].flatMap((path) => path.split('/').map((_, index, names) => names.slice(index).join('/'))),
  );
}

function respelled({ text }: PathClaim, base: string, path: string): string | undefined {
  const relative = posix.relative(`/${base}`, `/${path}`);
  // A space or a new bracket would end a link, or mean something to a shell.
  if (!isPath(relative) || relative.includes(' ') || (BRACKET.test(relative) && !BRACKET.test(text)))
    return undefined;
  return (
    (text.startsWith('./') && !relative.startsWith('../') ? './' : '') +
    relative +
    (text.endsWith('/') ? '/' : '')
  );
}

export function falsePaths(files: readonly InstructionFile[], ground: Ground): Untruth[] {
  const ends = endsOfPaths(ground);
  const isThere = (claim: PathClaim): boolean => {
    const tail = plain(claim.text).replace(/^(?:\.\.?\/)+/, '');
    const isEnd =
      claim.form === 'link'
        ? !ENDING.test(tail) && ends.has(tail)
        : ends.has(tail) || (/\.[cm]?jsx?$/.test(tail) && ends.has(tail.replace(/js(x?)$/, 'ts$1')));
    const places = readings(claim);
    return (
      isEnd || places.length === 0 || places.some(({ path }) => ground.has(path) || ground.mayBeAbsent(path))
    );
  };
  const missing = files.flatMap(claimsIn).filter((claim) => !isThere(claim));
  const gone = removals(ground, [...new Set(missing.flatMap(readings).map(({ path }) => path))]);
  return missing.flatMap((claim) => {
    const { file, start, end, text, form } = claim;
    const known = readings(claim).find(({ path }) => gone.has(path));
    if (known) {
      const now = movedTo(ground, known.path, gone.get(known.path) ?? []);
      const message = now ? `${text} has moved to ${now}.` : `${text} was removed.`;
      return { file, start, end, message, replacement: now && respelled(claim, known.base, now) };
    }
    // Where even its folder is unknown, it may well be a file of some other project.
    const isFileHere =
      form === 'location' &&
      FILE_ENDING.test(text) &&
      /[^.]\//.test(text) &&
      readings(claim).some(({ path }) => ground.has(posix.dirname(path)));
    return form === 'link' || isFileHere ? { file, start, end, message: `${text} does not exist.` } : [];
  });
}
