// Finds the passages of a project's documents that answer a question.
import { DEFAULT_TREE } from '../../../planning/root';
import type { Environment } from '../../../platform/environment';
import { clipped } from '../../../text/columns';
import { scanMarkdown } from '../../../text/markdown';
import { rank, type RankedField, shownScore } from '../../../text/ranking';
import type { ReadContext } from '../../../verb/context';
import { isTooling } from '../../evidence/changes/file-kinds';
import { filesAt, ownBytes, ownFiles } from '../../evidence/links/files';
import { characterCount, shown } from '../others-text';

export interface Passage {
  /** `path:line`, of the line in it that answers best. */
  readonly cite: string;
  readonly line: number;
  readonly heading: string | null;
  readonly text: string;
}

export interface Source {
  readonly file: string;
  readonly score: number;
  readonly bytes: number;
  readonly passages: readonly Passage[];
}

const DOCUMENT = /\.(?:md|markdown|mdx|rst|adoc|txt)$|(?:^|\/)README$/i;
/** Agent memory, and the playbook that is made of it, reach nobody who has not asked for them. */
const MEMORY = /^(?:tracks\/[^/]+\/)?(?:memory\/(?!state-archive\.md$)|playbook\.md$)/i;
const ASKING_WORDS =
  /(?<![\p{L}\p{N}\p{M}])(?:what|why|how|where|who|did|do|were|we|our|i|you|should|about)(?![\p{L}\p{N}\p{M}])/giu;
const MAX_DOCUMENT_BYTES = 4 * 1024 * 1024;
const PASSAGES_PER_SOURCE = 3;
const MAX_PASSAGE = 400;
const MAX_PASSAGE_LINES = 5;
const SENTENCE_END = /(?<=[.!?] |。)/;
const OPENS_BLOCK = /^\s*(?:[-*+] |\d+[.)] |\||#{1,6} )/;

/** The planning tree counts even where git ignores it. */
function documentPaths({ project, tree }: ReadContext): string[] {
  const { treeDir } = tree.root;
  const planning = (tree.exists ? filesAt(project, treeDir) : []).filter(
    (path) => !MEMORY.test(path.slice(treeDir.length + 1)),
  );
  const others = ownFiles(project).filter(
    (path) => DOCUMENT.test(path) && !isTooling(path, treeDir) && !isTooling(path, DEFAULT_TREE),
  );
  return [...planning.filter((path) => DOCUMENT.test(path)), ...others];
}

interface Block {
  readonly from: number;
  readonly heading: string | null;
  readonly lines: string[];
}

/** Paragraphs, list items and table rows, each with the heading above it. */
function blocksOf(source: string): Block[] {
  const blocks: Block[] = [];
  let heading: string | null = null;
  let open: Block | undefined;
  const { lines, sections } = scanMarkdown(source);
  const titles = new Map(sections.map((section) => [section.heading.index, section.title]));
  for (const { text, index } of lines) {
    const title = titles.get(index);
    heading = title ?? heading;
    if (title || !text.trim()) open = undefined;
    else if (open && open.lines.length < MAX_PASSAGE_LINES && !OPENS_BLOCK.test(text)) open.lines.push(text);
    else blocks.push((open = { from: index, heading, lines: [text] }));
  }
  return blocks;
}

/** One that is too long to show whole begins at the sentence that answers best. */
function excerptOf(lines: readonly string[], cue: string, env: Environment): string {
  const text = shown(lines.join('\n'), Infinity, env).replace(/\s+/g, ' ');
  if (characterCount(text) <= MAX_PASSAGE) return text;
  const sentences = text.split(SENTENCE_END);
  const [from = 0] = rank(sentences.entries(), cue, ([, sentence]) => [[sentence, 1]])[0]?.item ?? [];
  return clipped((from > 0 ? '…' : '') + sentences.slice(from).join(''), MAX_PASSAGE);
}

function passagesIn({ env }: ReadContext, file: string, source: string, cue: string): Passage[] {
  const blocks = blocksOf(source);
  const fieldsOf = ({ lines, heading }: Block): RankedField[] => [
    [lines.join('\n'), 1],
    [heading ?? '', 0.5],
  ];
  const best = rank(blocks, cue, fieldsOf).map(({ item }) => item);
  // A document that only its name or a bare heading brought here is shown by its opening.
  return (best.length > 0 ? best.slice(0, PASSAGES_PER_SOURCE) : blocks.slice(0, 1)).map(
    ({ from, heading, lines }) => {
      const [answering] = rank(lines.entries(), cue, ([, text]) => [[text, 1]]);
      const line = from + (answering?.item[0] ?? 0) + 1;
      const text = excerptOf(lines, cue, env);
      return { cite: `${file}:${line}`, line, heading: heading && shown(heading, 100, env), text };
    },
  );
}

export function searchDocuments(
  context: ReadContext,
  question: string,
  most: number,
): { sources: Source[]; searched: number; matched: number; unread: string[] } {
  const cue = question.replace(ASKING_WORDS, ' ');
  const read = (path: string): Buffer | undefined => ownBytes(context.project, path, MAX_DOCUMENT_BYTES);
  const [paths, unread] = [documentPaths(context), [] as string[]];
  // Only the paths are kept, so that thousands of documents are never in memory together.
  const ranked = rank(paths, cue, (path) => {
    const bytes = read(path);
    if (!bytes) unread.push(path);
    return bytes
      ? [
          [bytes.toString(), 1],
          [path, 2],
        ]
      : [];
  });
  const sources = ranked.slice(0, most).map(({ item: file, score }) => {
    const bytes = read(file) ?? Buffer.alloc(0);
    const passages = passagesIn(context, file, bytes.toString(), cue);
    return { file, score: shownScore(score), bytes: bytes.length, passages };
  });
  return { sources, searched: paths.length - unread.length, matched: ranked.length, unread };
}
