import type { Line } from './lines';

/** The lines that open and close a frontmatter block. */
export interface FrontmatterBlock {
  readonly open: Line;
  readonly close: Line | undefined;
}

const STARTS_LIKE_A_KEY = /^[\w.-]+:/;

// trim() also drops the byte-order mark that sits before a stacked block.
const isRule = ({ text }: Line): boolean => text.trim() === '---' && !' \t'.includes(text.charAt(0));

export function findFrontmatterBlock(lines: readonly Line[], from = 0): FrontmatterBlock | undefined {
  let index = from;
  while (lines[index]?.text.trim() === '') index++;
  const open = lines[index];
  if (!open || !isRule(open)) return undefined;
  for (let line = lines[++index]; line; line = lines[++index]) {
    if (isRule(line) || line.text.trimEnd() === '...') return { open, close: line };
  }
  return { open, close: undefined };
}

/** The index of the body's first line. Other tools leave stale blocks stacked under the first one. */
export function findBodyStart(lines: readonly Line[]): number {
  let start = 0;
  for (let block = findFrontmatterBlock(lines); block?.close; block = findFrontmatterBlock(lines, start)) {
    if (start > 0 && !STARTS_LIKE_A_KEY.test(lines[block.open.index + 1]?.text ?? '')) break;
    start = block.close.index + 1;
  }
  return start;
}
