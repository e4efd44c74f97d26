// A citation is `path`, `path#symbol` or `path:line`: where in a project a remembered claim can be seen to hold.
import { resolve } from 'node:path';
import { PanError, unlessDamaged } from '../../error';
import {
  exists,
  fileFacts,
  NAMES_NO_FILE,
  pathWithin,
  realPath,
  textOfFile,
  tolerating,
} from '../../platform/files';
import { splitLines } from '../../text/lines';

const AT_LINE = /^(.*?)(?::(\d+)(?:-\d+)?)?$/;
const NAME_CHARACTER = /[\w$]/;

export function splitCitations(written: string): string[] {
  return written.split(',').flatMap((part) => part.trim().replaceAll('`', '') || []);
}

interface Citation {
  readonly path: string;
  readonly symbol?: string;
  readonly line?: string | undefined;
}

/** A path may hold a "#" too, so the longest one that is there is meant. */
function readCitation(dir: string, written: string): Citation {
  const [, whole = '', line] = AT_LINE.exec(written) ?? [];
  const withSymbol = Array.from(written.matchAll(/#(?=.)/g), ({ index }) => ({
    path: written.slice(0, index),
    symbol: written.slice(index + 1),
  }));
  const readings = [...withSymbol, { path: whole, line }].map((one) => ({
    ...one,
    path: one.path.replaceAll('\\', '/'),
  }));
  return readings.reduce((meant, longer) =>
    unlessDamaged(() => exists(resolve(dir, longer.path))) ? longer : meant,
  );
}

/** Why the citation does not hold in the project at `dir`, or undefined if it does. */
export function citationProblem(dir: string, citation: string): string | undefined {
  const { path, symbol, line } = readCitation(dir, citation);
  // A file that only cannot be read just now stays an error, so that nothing is pruned for it.
  const full = tolerating(NAMES_NO_FILE, () => realPath(resolve(dir, path)));
  if (full === undefined) return `${path} does not exist`;
  if (!pathWithin(realPath(dir), full)) return `${citation} is not inside the project`;
  const kind = fileFacts(full)?.kind;
  if (!kind) return `${path} does not exist`;
  if (!symbol && !line) return undefined;
  if (kind === 'folder') return `${path} is a folder`;
  const text = textOfFile(full);
  if (symbol) return holdsName(text, symbol) ? undefined : `${path} does not hold ${symbol}`;
  return splitLines(text)[Number(line) - 1] ? undefined : `${path} has no line ${line}`;
}

/** As a whole name: `total` is not found in `subtotal`. */
function holdsName(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1))
    if (!NAME_CHARACTER.test(text.charAt(at - 1) + text.charAt(at + name.length))) return true;
  return false;
}

/** What is cited must hold when it is written, or it could never be told from what has gone stale. */
export function requireCitations(dir: string, citations: readonly string[]): void {
  const problems = citations.flatMap((citation) => citationProblem(dir, citation) ?? []);
  if (problems.length === 0) return;
  throw new PanError('bad_citation', `A citation does not hold: ${problems.join('; ')}.`, {
    remedy: "Cite path, path#symbol or path:line, from the project's root.",
  });
}
