// Reads the project once, and gathers every link, anchor and contract in it.
import { type KeyLink, readKeyLink } from '../../../planning/plan';
import { MAX_FILE_BYTES } from '../../../platform/files';
import { asBoolean, asList, valueAt } from '../../../text/data';
import { lineOfKey, readFrontmatter } from '../../../text/frontmatter';
import { scanMarkdown } from '../../../text/markdown';
import type { ReadContext } from '../../../verb/context';
import { MAX_SOURCE_BYTES } from '../changes/texts';
import { filesAt, isMarkdown, ownBytes, ownFiles } from './files';
import { ANCHOR_MARK, anchorsInDocument, anchorsInSource, linksIn, type Mention } from './mentions';
import { Targets } from './targets';

export interface Roots {
  readonly docRoot?: readonly string[];
  readonly sourceRoot?: readonly string[];
}

interface Place {
  readonly source: string;
  readonly line: number;
}

export interface Graph {
  readonly targets: Targets;
  readonly mentions: Mention[];
  readonly keyLinks: (KeyLink & Place)[];
  /** The documents that ask to be named by some code. */
  readonly contracts: Place[];
  readonly scanned: { documents: number; sources: number };
}

const CONTRACT_KEY = 'require-code-mention';
const NOT_TEXT =
  /\.(?:png|jpe?g|gif|webp|ico|pdf|zip|gz|tgz|jar|woff2?|ttf|mp[34]|wasm|map|jsonl?|lock|snap|patch|diff)$/i;

export function readGraph(
  { project }: Pick<ReadContext, 'project'>,
  { docRoot, sourceRoot }: Roots = {},
): Graph {
  const all = ownFiles(project);
  const chosen = (roots: readonly string[] | undefined): Set<string> =>
    new Set(roots?.flatMap((root) => (root === '.' ? all : filesAt(project, root))) ?? all);
  const [documents, sources] = [chosen(docRoot), chosen(sourceRoot)];
  const graph: Graph = {
    targets: new Targets(project, [...all, ...documents]),
    mentions: [],
    keyLinks: [],
    contracts: [],
    scanned: { documents: 0, sources: 0 },
  };
  for (const path of new Set([...documents, ...sources])) {
    const isDocument = documents.has(path) && isMarkdown(path);
    const isSource = sources.has(path) && !NOT_TEXT.test(path);
    const bytes =
      (isDocument || isSource) && ownBytes(project, path, isDocument ? MAX_FILE_BYTES : MAX_SOURCE_BYTES);
    if (!bytes) continue;
    graph.scanned[isDocument ? 'documents' : 'sources']++;
    // Most files hold none of these, and are never decoded.
    if (isDocument && ['[[', CONTRACT_KEY, 'key_links'].some((mark) => bytes.includes(mark)))
      addDocument(graph, path, bytes.toString());
    if (isSource && bytes.includes(ANCHOR_MARK) && !bytes.includes(0))
      for (const anchor of anchorsIn(path, bytes.toString())) graph.mentions.push(anchor);
  }
  return graph;
}

export function anchorsIn(path: string, text: string): Mention[] {
  return isMarkdown(path) ? anchorsInDocument(path, scanMarkdown(text)) : anchorsInSource(path, text);
}

function addDocument(graph: Graph, source: string, text: string): void {
  const document = scanMarkdown(text);
  for (const link of linksIn(source, document)) graph.mentions.push(link);
  const frontmatter = readFrontmatter(text, document.lines);
  if (asBoolean(frontmatter.data[CONTRACT_KEY]))
    graph.contracts.push({ source, line: lineOfKey(frontmatter, CONTRACT_KEY) });
  const line = lineOfKey(frontmatter, 'must_haves', 'key_links');
  for (const entry of asList(valueAt(frontmatter.data, ['must_haves', 'key_links']))) {
    const link = readKeyLink(entry);
    if (link) graph.keyLinks.push({ ...link, source, line });
  }
}
