// Plans wrap their parts in tags, but hold raw `&&`, HTML and JSX, so they cannot be read as XML.
import { withoutCode } from './code-spans';
import type { Span } from './edits';

export interface Tag extends Span {
  readonly attributes: Readonly<Record<string, string | undefined>>;
  /** What stands between the opening and the closing tag, trimmed. */
  readonly content: string;
  readonly closed: boolean;
}

const ANY_TAG = /<(\/?)([\w-]{1,40})(\s[^<>]{0,500})?>/g;
const ATTRIBUTE = /([\w-]+)\s*=\s*(?:["“]([^"”]*)["”]|'([^']*)'|([^\s>]+))/g;

/** Every `<name>` in `source`, in any letter case. One that is not closed runs to the next of its name. */
export function findTags(source: string, name: string): Tag[] {
  // A tag in backticks is being talked about, not used.
  const outsideCode = source.includes('`') ? source.split('\n').map(withoutCode).join('\n') : source;
  const marks = [...outsideCode.matchAll(ANY_TAG)].filter((mark) => mark[2]?.toLowerCase() === name);
  return marks.flatMap((mark, index) => {
    if (mark[1]) return [];
    const following = marks[index + 1];
    const closed = Boolean(following?.[1]);
    const contentEnd = following?.index ?? source.length;
    const pairs = mark[3] ? [...mark[3].matchAll(ATTRIBUTE)] : [];
    return {
      start: mark.index,
      end: contentEnd + (closed ? (following?.[0].length ?? 0) : 0),
      attributes: Object.fromEntries(
        pairs.map(([, key = '', double, single, bare]) => [key.toLowerCase(), double ?? single ?? bare]),
      ),
      content: source.slice(mark.index + mark[0].length, contentEnd).trim(),
      closed,
    };
  });
}

/** The content of the first `<name>` in `source`, unless it is absent or empty. */
export function tagContent(source: string, name: string): string | undefined {
  return findTags(source, name)[0]?.content || undefined;
}
