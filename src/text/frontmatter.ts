import { asRecord, type DataRecord } from './data';
import { findFrontmatterBlock, type FrontmatterBlock } from './frontmatter-block';
import { type Line, splitLines } from './lines';
import { parseYaml, type Problem, type YamlNode } from './yaml';

export interface Frontmatter {
  readonly block: FrontmatterBlock | undefined;
  readonly root: YamlNode | undefined;
  /** Every scalar is a string. Empty when the document has no frontmatter. */
  readonly data: DataRecord;
  /** What could not be read. Those lines are never edited. */
  readonly problems: readonly Problem[];
}

export function readFrontmatter(source: string, lines: readonly Line[] = splitLines(source)): Frontmatter {
  const block = findFrontmatterBlock(lines);
  if (!block?.close) {
    const problems = block
      ? [{ line: block.open.index + 1, message: 'the frontmatter has no closing "---"' }]
      : [];
    return { block, root: undefined, data: {}, problems };
  }
  const { root, problems } = parseYaml(source, lines.slice(block.open.index + 1, block.close.index));
  return { block, root, data: asRecord(root.value), problems };
}

/** The line, counted from 1, on which the key at `path` stands, or the nearest key above it. */
export function lineOfKey({ root }: Frontmatter, ...path: string[]): number {
  let node = root;
  let line = 1;
  for (const key of path) {
    const entry = node?.entries?.find((candidate) => candidate.key === key);
    if (entry) line = entry.line.index + 1;
    node = entry?.node;
  }
  return line;
}
