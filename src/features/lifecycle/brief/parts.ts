// A brief is a list of parts, fitted into what a host will show of one command's output.
import { type ContentKind, readContent } from '../../../content/library';
import { spell } from '../../../content/spelling';
import type { Tree } from '../../../planning/tree';
import { normalized } from '../../../text/lines';
import type { ReadContext } from '../../../verb/context';

export interface Part {
  readonly title: string;
  /** A part with no text is left out without a word. */
  readonly text: string | undefined;
  /** Where to get the part if there is no room for it. One without this is always printed. */
  readonly elsewhere?: string;
}

export interface Brief {
  readonly title: string;
  /** In the order in which they are to be read. */
  readonly parts: readonly Part[];
}

/** `target` is as typed: a phase, a plan, or whatever else the agent works on. */
export type Briefing = (context: ReadContext, target: string | undefined) => Brief;

/** Hosts start to cut a command's output at 24 KB. */
export const MAX_PRINT_BYTES = 23_000;

/** One of our own templates or references. */
export function contentPart(title: string, kind: ContentKind, name: string): Part {
  const text = spell(readContent(kind, name).trim());
  return { title, text: kind === 'template' ? fenced(text) : text };
}

/** A file of the project, whole. */
export function filePart(tree: Tree, title: string, path: string | undefined): Part {
  const text = path && tree.files.text(path);
  return {
    title: `${title} (${path})`,
    text: text && fenced(normalized(text).trim()),
    elsewhere: 'read that file',
  };
}

export function listPart(title: string, lines: readonly string[], elsewhere?: string): Part {
  return { title, text: lines.join('\n'), elsewhere };
}

/** In a fence that nothing in the text can close, so that its headings stay its own. */
export function fenced(text: string): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}

/** The largest parts go first, since each costs the agent one read whatever its size. */
export function renderBrief({ title, parts }: Brief): { text: string; leftOut: string[] } {
  const filled = parts.filter(({ text }) => text);
  const size = (part: Part): number => Buffer.byteLength(`\n\n## ${part.title}\n\n${part.text}`);
  const pointer = (part: Part): string => `- ${part.title}: ${part.elsewhere}`;
  const dropped = new Set<Part>();
  let bytes = filled.reduce((sum, part) => sum + size(part), 200);
  for (const part of filled.filter(({ elsewhere }) => elsewhere).sort((a, b) => size(b) - size(a))) {
    if (bytes <= MAX_PRINT_BYTES) break;
    dropped.add(part);
    bytes += Buffer.byteLength(pointer(part)) + 1 - size(part);
  }
  const leftOut = filled.filter((part) => dropped.has(part));
  const notice =
    leftOut.length > 0 ? [listPart('Too long to print here, and just as binding', leftOut.map(pointer))] : [];
  const sections = [...notice, ...filled.filter((part) => !dropped.has(part))].map(
    (part) => `## ${part.title}\n\n${part.text}`,
  );
  return {
    text: `${[`# ${title}`, ...sections].join('\n\n')}\n`,
    leftOut: leftOut.map((part) => part.title),
  };
}
