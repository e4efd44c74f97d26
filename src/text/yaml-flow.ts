// YAML's bracketed collections, read the way models write them: `[@scope/pkg, app/[id].ts, "x" y]`.
import { type Data, MAX_DEPTH } from './data';
import type { Span } from './edits';
import { fold, plainValue, quotedEnd, unquote } from './yaml-scalars';

export interface FlowValue {
  readonly value: Data;
  readonly end: number;
  /** Where each value of a mapping is. */
  readonly spans?: ReadonlyMap<string, Span>;
}

/** Reads the collection that opens at `start`. Undefined if it does not close before `limit`. */
export function parseFlow(source: string, start: number, limit: number, depth = 0): FlowValue | undefined {
  if (depth > MAX_DEPTH) return undefined;
  const isMapping = source[start] === '{';
  const closer = isMapping ? '}' : ']';
  const items: Data[] = [];
  const pairs: [string, Data][] = [];
  const spans = new Map<string, Span>();
  for (let at = skipSpace(source, start + 1, limit); at < limit;) {
    if (source[at] === closer)
      return { value: isMapping ? Object.fromEntries(pairs) : items, end: at + 1, spans };
    let item = parseItem(source, at, limit, depth, isMapping ? 'key' : 'item');
    if (!item) return undefined;
    if (isMapping) {
      const key = typeof item.value === 'string' ? item.value : source.slice(at, item.end).trim();
      at = skipSpace(source, item.end, limit);
      item =
        source[at] === ':'
          ? parseItem(source, skipSpace(source, at + 1, limit), limit, depth, 'value')
          : { value: null, end: at };
      if (!item) return undefined;
      pairs.push([key, item.value]);
      const from = Math.min(skipSpace(source, at + 1, limit), item.end);
      spans.set(key, { start: from, end: from + source.slice(from, item.end).trimEnd().length });
    } else {
      items.push(item.value);
    }
    at = skipSpace(source, item.end, limit);
    if (source[at] === ',') at = skipSpace(source, at + 1, limit);
    else if (source[at] !== closer) return undefined;
  }
  return undefined;
}

function parseItem(
  source: string,
  start: number,
  limit: number,
  depth: number,
  role: 'key' | 'value' | 'item',
): FlowValue | undefined {
  const isKey = role === 'key';
  const endsItem = (at: number): boolean =>
    (isKey ? ':,}' : ',]}').includes(source[skipSpace(source, at, limit)] ?? '');
  const first = source[start];
  if (first === '[' || first === '{') {
    const inner = parseFlow(source, start, limit, depth + 1);
    if (!inner || endsItem(inner.end)) return inner;
  }
  const end = first === '"' || first === "'" ? quotedEnd(source, start, limit) : undefined;
  if (end !== undefined && endsItem(end)) return { value: unquote(source.slice(start, end)), end };
  const cut = plainEnd(source, end ?? start, limit, isKey);
  const plainStop = role === 'value' && cut > start ? sentenceEnd(source, cut, limit) : cut;
  return { value: plainValue(fold(source.slice(start, plainStop).trim(), false)), end: plainStop };
}

/** In `{saw: a, b and c}` YAML makes "b and c" a key without a value. Whoever writes that means one sentence. */
function sentenceEnd(source: string, cut: number, limit: number): number {
  let end = cut;
  while (source[end] === ',') {
    const next = skipSpace(source, end + 1, limit);
    const quoted = /["']/.test(source.charAt(next)) ? quotedEnd(source, next, limit) : undefined;
    const stop = plainEnd(source, quoted ?? next, limit, true);
    // A colon may touch its value after a quoted key, as in JSON.
    const isKey =
      source[stop] === ':' || (quoted !== undefined && source[skipSpace(source, quoted, limit)] === ':');
    if (isKey || stop === next || source.slice(end, next).includes('#')) break;
    end = stop;
  }
  return end;
}

/** Brackets inside plain text, as in `app/[id]/page.tsx`, belong to the text. */
function plainEnd(source: string, start: number, limit: number, isKey: boolean): number {
  let nesting = 0;
  for (let at = start; at < limit; at++) {
    const char = source.charAt(at);
    if (char === '[' || char === '{') nesting++;
    else if (nesting > 0) nesting -= Number(char === ']' || char === '}');
    else if (',]}'.includes(char)) return at;
    else if (char === '#' && /\s/.test(source.charAt(at - 1))) return at;
    else if (isKey && char === ':' && /[\s,}]/.test(source.charAt(at + 1))) return at;
  }
  return limit;
}

function skipSpace(source: string, from: number, limit: number): number {
  let inComment = false;
  for (let at = from; at < limit; at++) {
    const char = source.charAt(at);
    if (char === '\n' || char === '\r') inComment = false;
    else if (char === '#' && /\s/.test(source.charAt(at - 1))) inComment = true;
    else if (!inComment && char !== ' ' && char !== '\t') return at;
  }
  return limit;
}
