// milestones/ and milestones.md: what each closed milestone left behind.
import { insert } from '../text/edits';
import { lineEndingOf, normalized, oneLine, withLineEnding } from '../text/lines';
import { appendBlock } from '../text/markdown';
import { compareVersions } from '../text/versions';
import { counted } from '../text/wording';
import { readDocument } from './document';
import { parseMilestoneLabel } from './roadmap/milestone-label';
import { versionKey } from './roadmap/milestones';
import { parseRoadmap, type Roadmap } from './roadmap/roadmap';
import type { EditableTree, Tree } from './tree';

export type ArchivedPart = 'roadmap' | 'requirements' | 'milestone-audit' | 'phases';

export interface MilestoneEntry {
  readonly version: string;
  readonly name: string | undefined;
  readonly date: string;
  readonly phases: number;
  readonly plans: number;
  readonly tasks: number;
  readonly accomplishments: readonly string[];
  /** What was not finished, and why it shipped all the same. */
  readonly forced: { readonly reason: string; readonly unfinished: readonly string[] } | undefined;
}

const PART_NAME = /^(.+?)-(?:(roadmap|requirements|milestone-audit)\.md|(phases))$/i;

function partsIn(tree: Tree, folder: string): { version: string; part: string; path: string }[] {
  return tree.files.list(folder).flatMap(({ name }) => {
    const [, version, document, phases = ''] = PART_NAME.exec(name) ?? [];
    return version ? { version, part: (document ?? phases).toLowerCase(), path: `${folder}/${name}` } : [];
  });
}

/** Oldest version first. An audit alone does not make a milestone closed. */
export function archivedVersions(tree: Tree): string[] {
  const closing = partsIn(tree, tree.path('milestones')).filter(({ part }) => part !== 'milestone-audit');
  return [...new Set(closing.map(({ version }) => version))].sort(compareVersions);
}

/** The versions whose audits lie in the tree's own folder, oldest first. */
export function looseAuditVersions(tree: Tree): string[] {
  const audits = partsIn(tree, tree.root.treeDir).filter(({ part }) => part === 'milestone-audit');
  return audits.map(({ version }) => version).sort(compareVersions);
}

/** Where a part of a milestone is, in the archive unless another folder is given. */
export function findPart(
  tree: Tree,
  version: string,
  part: ArchivedPart,
  folder = tree.path('milestones'),
): string | undefined {
  return partsIn(tree, folder).find(
    (found) => found.part === part && versionKey(found.version) === versionKey(version),
  )?.path;
}

/** Where a part of a milestone is archived, or would be. */
export function archivePath(tree: Tree, version: string, part: ArchivedPart): string {
  const name = part === 'phases' ? part : tree.markdownName(part);
  return findPart(tree, version, part) ?? `${tree.path('milestones')}/${version}-${name}`;
}

/** Oldest version first. */
export function archivedRoadmaps(tree: Tree): { version: string; roadmap: Roadmap }[] {
  const found = partsIn(tree, tree.path('milestones')).flatMap(({ version, part, path }) => {
    const document = part === 'roadmap' && readDocument(tree, path);
    return document ? { version, roadmap: parseRoadmap(document) } : [];
  });
  return found.sort((a, b) => compareVersions(a.version, b.version));
}

const titleOf = ({ version, name }: MilestoneEntry): string => oneLine(`${version} ${name ?? ''}`);

export function archivedRequirements(source: string, entry: MilestoneEntry): string {
  const header = `# Requirements Archive: ${titleOf(entry)}\n\n**Archived:** ${entry.date}\n**Status:** SHIPPED\n\n---\n\n`;
  return withLineEnding(header + normalized(source), lineEndingOf(source));
}

function renderEntry(entry: MilestoneEntry): string {
  const { date, phases, plans, tasks, accomplishments, forced } = entry;
  // Text that starts with a fence or a comment would hide the entries after it.
  const bullets = (texts: readonly string[]): string =>
    texts.map((text) => `- ${oneLine(text).replace(/^(?=```|~~~|#|<!--)/, '\\')}`).join('\n');
  return [
    `## ${titleOf(entry)} (Shipped: ${date})`,
    `**Phases completed:** ${counted(phases, 'phase')}, ${counted(plans, 'plan')}, ${counted(tasks, 'task')}`,
    `**Key accomplishments:**\n${bullets(accomplishments.length > 0 ? accomplishments : ['(none recorded)'])}`,
    ...(forced ? [`**Shipped unfinished:** ${oneLine(forced.reason)}\n${bullets(forced.unfinished)}`] : []),
    '---',
  ].join('\n\n');
}

/** Adds the entry to milestones.md, in that file's order. Returns false if the version has one already. */
export function recordMilestone(tree: EditableTree, entry: MilestoneEntry, lineEnding: string): boolean {
  const path = tree.documentPath('milestones');
  const log = readDocument(tree, path);
  if (!log?.source.trim()) {
    tree.files.write(path, withLineEnding(`# Milestones\n\n${renderEntry(entry)}\n`, lineEnding));
    return true;
  }
  const entries = log.sections.flatMap(({ title, heading }) => {
    const label = parseMilestoneLabel(title);
    return label ? { ...label, heading } : [];
  });
  if (entries.some(({ version }) => versionKey(version) === versionKey(entry.version))) return false;
  const [first, last] = [entries[0], entries.at(-1)];
  tree.edit(log, [
    first && last && compareVersions(first.version, last.version) > 0
      ? insert(first.heading.start, withLineEnding(`${renderEntry(entry)}\n\n`, log.lineEnding))
      : appendBlock(log, log, renderEntry(entry)),
  ]);
  return true;
}
