// Which planning files are merged by their structure, and how.
import { scanMarkdown } from '../../text/markdown';
import {
  inFormOf,
  inPlainForm,
  mapVersions,
  prevailing,
  type Side,
  type Versions,
  withConflictMarkers,
} from '../../text/three-way';
import { readBlocks } from './blocks';
import { mergeConfigs, mergeLedgers } from './data-files';
import { withLaterFooter } from './figures';
import { mergeBlocks } from './markdown';
import { mergeRequirements } from './requirements';
import { mergeRoadmaps } from './roadmap';
import { mergeStates } from './state';

/** Gives `preferred`'s text wherever the sides disagree, or undefined if it cannot read the file. */
type Merger = (texts: Versions<string>, preferred: Side) => string | undefined;

function mergeProse(texts: Versions<string>, preferred: Side): string {
  return mergeBlocks(
    mapVersions(texts, (text) => readBlocks(scanMarkdown(text), () => undefined)),
    { preferred },
  );
}

/** When each side files the same text under another heading, merging by structure would keep it twice. */
function doublesALine(merged: string, texts: Versions<string>): boolean {
  const countLines = (text: string): Map<string, number> => {
    const counts = new Map<string, number>();
    for (const line of text.split('\n')) counts.set(line, (counts.get(line) ?? 0) + 1);
    return counts;
  };
  const versions = Object.values(texts).map(countLines);
  return [...countLines(merged)].some(
    ([line, count]) => count > 1 && versions.every((counts) => counts.get(line) === 1),
  );
}

/** A document that both sides began is two documents. Some tools keep JSON under these names. */
function document(merge: Merger, { mayBeNew = false } = {}): Merger {
  return (texts, preferred) => {
    const isOpaque = Object.values(texts).some((text) => /^\s*\{\s*"/.test(text) || /^<{7} /m.test(text));
    if (isOpaque || (!texts.base && !mayBeNew)) return undefined;
    const merged = merge(withLaterFooter(texts), preferred);
    if (merged === undefined || doublesALine(merged, texts)) return undefined;
    return merged.replace(/\n*$/, /\n*$/.exec(texts.ours)?.[0] ?? '');
  };
}

const MERGERS: Readonly<Record<string, Merger>> = {
  'roadmap.md': document(mergeRoadmaps),
  'state.md': document(mergeStates),
  'requirements.md': document(mergeRequirements),
  'project.md': document(mergeProse),
  'milestones.md': document(mergeProse, { mayBeNew: true }),
  'roadmap-history.md': document(mergeProse, { mayBeNew: true }),
  'state-history.md': document(mergeProse, { mayBeNew: true }),
  'config.json': mergeConfigs,
  '*.jsonl': mergeLedgers,
};

/** As patterns for .gitattributes, in both of the letter cases that trees use. */
export const MERGED_FILES = Object.keys(MERGERS).flatMap((name) =>
  name.endsWith('.md') ? [name, `${name.slice(0, -3).toUpperCase()}.md`] : name,
);

export interface MergedFile {
  readonly text: string;
  readonly conflicts: number;
}

/** Undefined for a file that is better merged as lines. */
export function mergePlanningFile(path: string, sources: Versions<string>): MergedFile | undefined {
  const name = (path.split(/[\\/]/).at(-1) ?? '').toLowerCase().replace(/.*\.jsonl$/, '*.jsonl');
  const merge = Object.hasOwn(MERGERS, name) ? MERGERS[name] : undefined;
  const texts = mapVersions(sources, inPlainForm);
  const side = prevailing(texts);
  const [ours, theirs] = side
    ? [texts[side], texts[side]]
    : [merge?.(texts, 'ours'), merge?.(texts, 'theirs')];
  if (ours === undefined || theirs === undefined) return undefined;
  const { text, conflicts } = withConflictMarkers(ours, theirs);
  return { text: inFormOf(sources.ours, text), conflicts };
}
