// Finds links in documents and anchors in source. Pure.
import { withoutCode } from '../../../text/code-spans';
import { normalized, splitLines } from '../../../text/lines';
import type { Markdown } from '../../../text/markdown';
import { countBelow, languageOf, scanSource } from '../../../text/source-code';

export interface Mention {
  readonly kind: 'link' | 'anchor';
  readonly source: string;
  readonly line: number;
  /** As written, with its section. Empty for an anchor that names nothing. */
  readonly id: string;
}

export const ANCHOR_MARK = '@pan:';

const LINK = /(?<!\\)\[\[([^[\]]{1,500})\]\](?!\()/g;
/** Double brackets also hold wiki titles, shell tests and arrays, so only these shapes are links. */
const ID_SHAPE =
  /^(?:ADR-\d+|[^#<>{}*$]+\.md|[\p{L}._][\p{L}\p{N}._-]*(?:\/[\p{L}\p{N}_-]+)+|(?=#\S))(?:#.*)?$/iu;
const ANCHOR = /(?:\/\/[/!]?|\/\*\*?|<!--|--|[#;%]|^\s{0,80}\*)[ \t]{0,80}@pan:/;
const COMMENT_END = /\*\/|-->|#\}|%>/;

export function linksIn(source: string, document: Markdown): Mention[] {
  return document.lines.flatMap(({ text, index }) => {
    if (document.kinds[index] !== 'prose' || !text.includes('[[')) return [];
    const visible = withoutCode(text).replace(/<!--.{0,2000}?-->/g, '');
    return [...visible.matchAll(LINK)].flatMap(([, inner = '']): Mention | [] => {
      // What follows a bar is the text to show. In a table the bar is escaped.
      const id = inner.replace(/\\?\|.*/, '').trim();
      return ID_SHAPE.test(id) ? { kind: 'link', source, line: index + 1, id } : [];
    });
  });
}

/** In markdown only a comment can hold one: `#` opens a heading there, and `*` a list. */
export function anchorsInDocument(source: string, { lines, kinds }: Markdown): Mention[] {
  return lines.flatMap(({ text, index }) => {
    if (kinds[index] === 'fence' || !text.includes(ANCHOR_MARK)) return [];
    const opening = kinds[index] === 'comment' ? /^\s*(?:<!--\s*)?@pan:/ : /<!--\s{0,80}@pan:/;
    const found = opening.exec(withoutCode(text));
    return found ? anchorsOf(source, index + 1, text.slice(found.index + found[0].length)) : [];
  });
}

export function anchorsInSource(source: string, saved: string): Mention[] {
  // Anchors stand at the top as a rule, and what follows the last one cannot change how it reads.
  const lastLineEnd = saved.indexOf('\n', saved.lastIndexOf(ANCHOR_MARK));
  const [text, language] = [
    normalized(lastLineEnd < 0 ? saved : saved.slice(0, lastLineEnd + 1)),
    languageOf(source),
  ];
  const strings = language ? scanSource(text, language).strings : [];
  const isQuoted = (offset: number): boolean =>
    offset < (strings[countBelow(strings, offset, ({ start }) => start) - 1]?.end ?? 0);
  return splitLines(text).flatMap((line) => {
    const found = line.text.includes(ANCHOR_MARK) && ANCHOR.exec(line.text);
    if (!found) return [];
    const end = found.index + found[0].length;
    return isQuoted(line.start + end - 1) ? [] : anchorsOf(source, line.index + 1, line.text.slice(end));
  });
}

/** One id, or several with commas between them. Any other words are a remark. */
function anchorsOf(source: string, line: number, rest: string): Mention[] {
  const [written = ''] = rest.split(COMMENT_END);
  const parts = written.split(',').map((part) => {
    const bracketed = /^\s*\[\[([^\]]*)\]\]/.exec(part)?.[1];
    return bracketed?.trim() ?? (/\S+/.exec(part)?.[0] ?? '').replace(/[.;:]$/, '');
  });
  return parts
    .filter((id, index) => index === 0 || ID_SHAPE.test(id))
    .map((id) => ({ kind: 'anchor', source, line, id }));
}
