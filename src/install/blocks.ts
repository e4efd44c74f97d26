// Our fenced section in a text file of the user's. Taking it out gives back the bytes that were there.
import { PanError } from '../error';
import { applyEdits, remove, replace, type Span } from '../text/edits';
import { lineEndingOf, normalized, splitLines, withLineEnding } from '../text/lines';
import { scanMarkdown } from '../text/markdown';

/** The installer's section. A file may hold others of ours, under other names. */
const INSTALLED = 'PAN WIZARD';
const FENCE_OPENING = /^ {0,3}(?:`{3,}[^`]*$|~{3,})/;

function markersOf(file: string, name = INSTALLED): readonly [string, string] {
  return file.endsWith('.md')
    ? [`<!-- BEGIN ${name} -->`, `<!-- END ${name} -->`]
    : [`# BEGIN ${name}`, `# END ${name}`];
}

/** Throws for half a block, as `withBlock` does. */
export function hasBlock(file: string, source: string, name: string): boolean {
  const markers = markersOf(file, name);
  const marked = splitLines(source).some(({ text }) => markers.includes(text.trim()));
  return marked && findBlock(file, source, name) !== undefined;
}

function findBlock(file: string, source: string, name = INSTALLED): Span | undefined {
  const [begin, end] = markersOf(file, name);
  const { lines, kinds } = scanMarkdown(source);
  // A marker that is shown in a code fence is an example.
  const marks = lines.filter(
    ({ text, index }) => kinds[index] !== 'fence' && [begin, end].includes(text.trim()),
  );
  const [first, second] = marks;
  if (marks.length === 2 && first?.text.trim() === begin && second?.text.trim() === end)
    return { start: first.start, end: second.end };
  // The scanner reads such a fence as prose, but a host would take all that we add after it for code.
  const unclosed = lines.find(({ text, index }) => kinds[index] === 'prose' && FENCE_OPENING.test(text));
  const problem = first
    ? `PAN's markers, from line ${first.index + 1}, are not one pair`
    : unclosed && `the code fence on line ${unclosed.index + 1} is not closed`;
  if (!problem) return undefined;
  throw new PanError('bad_markers', problem, { remedy: 'Mend that' });
}

export function withBlock(file: string, source: string, text: string, name = INSTALLED): string {
  const [begin, end] = markersOf(file, name);
  const ending = lineEndingOf(source);
  const block = withLineEnding(`${begin}\n${text}\n${end}`, ending);
  const found = findBlock(file, source, name);
  if (found) return applyEdits(source, [replace(found, block)]);
  if (normalized(source) === '') return source + block + ending;
  // Where the last line has no ending the block gets none, which is how `withoutBlock` can tell.
  return /[\r\n]$/.test(source) ? source + ending + block + ending : source + ending + ending + block;
}

export function withoutBlock(file: string, source: string): string {
  const found = source.includes(markersOf(file)[0]) ? findBlock(file, source) : undefined;
  if (!found) return source;
  const after = /^(?:\r\n?|\n)?/.exec(source.slice(found.end))?.[0] ?? '';
  const gap = after ? /(?<=\n)\r?\n$/ : /(?:\r?\n){1,2}$/;
  const start = source.slice(0, found.start).replace(gap, '').length;
  return applyEdits(source, [remove({ start, end: found.end + after.length })]);
}
