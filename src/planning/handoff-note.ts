// .continue-here.md: what a paused session knew that the other files do not say.
import { asText, asTexts, type DataRecord } from '../text/data';
import { readFrontmatter } from '../text/frontmatter';
import { normalized } from '../text/lines';
import { spanOf } from '../text/markdown';
import { renderFrontmatter } from '../text/yaml-render';
import { readDocument } from './document';
import type { Tree } from './tree';

const HANDOFF_VERSION = 1;

export interface HandoffNote {
  readonly path: string;
  readonly pausedAt: string | undefined;
  /** The plans that were being built. */
  readonly plans: readonly string[];
  /** The quick task that was. */
  readonly quick: string | undefined;
  /** What `next-action` gave as its reason then. */
  readonly due: string | undefined;
  /** All below the frontmatter. Only a model reads it, so any tool's note will do. */
  readonly text: string;
}

export const handoffPath = (folder: string): string => `${folder}/.continue-here.md`;

export function readHandoffNote(tree: Tree, folder: string): HandoffNote | undefined {
  const document = readDocument(tree, handoffPath(folder));
  if (!document) return undefined;
  const { data } = readFrontmatter(document.source, document.lines);
  return {
    path: document.path,
    pausedAt: asText(data.last_updated),
    plans: asTexts(data.plans),
    quick: asText(data.quick),
    due: asText(data.due),
    text: normalized(document.source.slice(spanOf(document, document).start)).trim(),
  };
}

/** `parts` are by tag. An empty one is left out. */
export function renderHandoffNote(
  facts: DataRecord,
  parts: Readonly<Record<string, string | undefined>>,
): string {
  const blocks = Object.entries(parts).flatMap(([tag, text]) =>
    text ? `<${tag}>\n${normalized(text).trim()}\n</${tag}>` : [],
  );
  const frontmatter = renderFrontmatter({ handoff_version: HANDOFF_VERSION, status: 'paused', ...facts });
  return `${[frontmatter.trimEnd(), ...blocks].join('\n\n')}\n`;
}
