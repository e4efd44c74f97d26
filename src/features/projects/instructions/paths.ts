// Paths that an instruction file names, and that are not there.
import { posix } from 'node:path';
import type { Span } from '../../../text/edits';
import { foldersAbove, type Ground } from './ground';
import { movedTo, removals } from './history';
import { found, type InstructionFile, statedCode, type Untruth } from './statements';

/** How sure it is that the words are a path: a link is one; a `mention` may be a branch, a route or a package. */
type Form = 'link' | 'whole span' | 'mention';

interface PathClaim extends Span {
  readonly file: string;
  readonly text: string;
  readonly form: Form;
}

const LINK = /(?:\]\(|^ {0,3}\[[^\]^\n]{1,200}\]: +)([^\s()<>#?]{1,300})(?=[\s)#?]|$)/gm;
const IMPORT = /(?<=^|\s)@([\w./-]{1,300}\.md)(?![\w/-])/g;
const WORD = /(?<=^|\s)([^\s:#]{1,300})(?=(?::\d[\d:-]*|#[\w-]*)?(?:\s|$))/g;
const NAME = /^[\p{L}\p{N}_.+][\p{L}\p{N}_.+@ -]*$/u;
const PLACEHOLDER =
  /(?:^|[/._-])(?:[Mm]y|[Yy]our|[Ss]ome|[Nn]ew)[A-Z_-]|(?:^|[/._-])(?:foo|bar|baz|xyz|example|name|x+|n{2,}|yyyy)(?:[/._-]|$)|[a-z]Name\b|XX|NN|YYYY|Foo|Xxx|path\/to|\.\.\./;
const FILE_ENDING =
  /\.(?:[cm]?[jt]sx?|vue|svelte|astro|py|go|rs|rb|php|java|kts?|swift|dart|cs|[ch]|[ch]pp|exs?|lua|sh|sql|prisma|s?css|mdx?|toml|ya?ml)$/;
const ENDING = /\.\w+$/;

function claimsIn(instructions: InstructionFile): PathClaim[] {
  const as = (form: Form) => (match: Span & { text: string }) => ({
    ...match,
    file: instructions.path,
    form,
  });
  // A broken link is broken whatever its sentence says.
  const linked = instructions.statements
    .flatMap(({ words, start }) =>
      [LINK, IMPORT].flatMap((pattern) => found({ text: words, start }, pattern)),
    )
    .map(as('link'));
  const quoted = statedCode(instructions).flatMap((code) => {
    const isInline = instructions.document.source[code.start - 1] === '`';
    return found(code, WORD).map(as(isInline && !/\s/.test(code.text) ? 'whole span' : 'mention'));
  });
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
  if (!isPath(relative) || relative.includes(' ')) return undefined;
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
      form === 'whole span' &&
      FILE_ENDING.test(text) &&
      /[^.]\//.test(text) &&
      readings(claim).some(({ path }) => ground.has(posix.dirname(path)));
    return form === 'link' || isFileHere ? { file, start, end, message: `${text} does not exist.` } : [];
  });
}
