// What earlier tools left behind in plans, todos and the list of milestones.
import { unlessDamaged } from '../../error';
import { insert, remove, replace } from '../../text/edits';
import { findField, fieldsIn } from '../../text/fields';
import { splitLines } from '../../text/lines';
import { type Section, spanOf, textOf } from '../../text/markdown';
import { type PlanningDocument, readDocument } from '../document';
import { archivedPhaseFolders, folderContents } from '../phase-folders';
import type { Phase } from '../phases';
import { parseMilestoneLabel } from '../roadmap/milestone-label';
import { versionKey } from '../roadmap/milestones';
import { readSummary } from '../summary';
import type { Tree } from '../tree';
import { at, type Flaw } from './flaw';

const FLATTENED = /^\s*(artifacts|key_links): \["?(?:path|from): /;

/** `artifacts: [path: "src/a.js]`: the other keys are gone, so only their author can put them back. */
export function flattenedMustHaves(tree: Tree, phases: readonly Phase[]): Flaw[] {
  return phases
    .flatMap(({ plans }) => plans)
    .flatMap((plan) => {
      const source = unlessDamaged(() => tree.files.text(plan.path)) ?? '';
      return (/\["?(?:path|from): /.test(source) ? splitLines(source) : []).flatMap((line) => {
        const key = FLATTENED.exec(line.text)?.[1];
        if (!key) return [];
        return {
          ...at(plan, line),
          problem: `The plan's ${key} were flattened, and all but their first key was lost.`,
          remedy: "Restore that list from git's history, or write it again.",
        };
      });
    });
}

export function todosWithStrayDate(tree: Tree): Flaw[] {
  return ['completed', 'done'].flatMap((name) => {
    const folder = tree.path('todos', name);
    return tree.files.list(folder).flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      const source = /\.md$/i.test(path) ? unlessDamaged(() => tree.files.text(path)) : undefined;
      const [stamp, opening] = splitLines(source?.slice(0, 200) ?? '');
      if (!source || !stamp?.text.startsWith('completed: ') || opening?.text.trim() !== '---') return [];
      const line = { start: stamp.start, end: stamp.next };
      return {
        ...at({ path }, stamp),
        problem: 'The completion date stands above the frontmatter, and hides it.',
        remedy: 'Move that line below the opening "---".',
        edits: [remove(line), insert(opening.next, source.slice(line.start, line.end))],
      };
    });
  });
}

interface Release {
  readonly document: PlanningDocument;
  readonly section: Section;
  readonly version: string;
}

function releases(tree: Tree): Release[] {
  const document = readDocument(tree, tree.documentPath('milestones'));
  return (document?.sections ?? []).flatMap((section) => {
    const version = section.level === 2 ? parseMilestoneLabel(section.title)?.version : undefined;
    return document && version ? { document, section, version } : [];
  });
}

export function repeatedReleases(tree: Tree): Flaw[] {
  const firsts = new Map<string, Release>();
  const content = ({ document, section }: Release): string =>
    `${section.title}\n${textOf(document, section)
      .replace(/\n-{3,}$/, '')
      .trim()}`;
  return releases(tree).flatMap((release) => {
    const { document, section, version } = release;
    const first = firsts.get(versionKey(version)) ?? release;
    firsts.set(versionKey(version), first);
    if (first === release) return [];
    const whole = spanOf(document, { from: section.heading.index, to: section.to });
    return {
      ...at(document, section.heading),
      problem: `${version} already has an entry, on line ${first.section.heading.index + 1}.`,
      remedy: 'Merge the two entries.',
      edits: content(first) === content(release) ? [remove(whole)] : undefined,
    };
  });
}

/** The count can be made again only if the milestone's summaries were archived, and each states its own. */
export function uncountedTasks(tree: Tree): Flaw[] {
  return releases(tree).flatMap(({ document, section, version }) => {
    const field = findField(fieldsIn(document, section), 'phases completed');
    const zero = /(?<=\b[1-9]\d{0,5} plans?, )0(?= tasks)/.exec(field?.value ?? '');
    if (!field || !zero) return [];
    const counts = archivedPhaseFolders(tree)
      .filter(({ archivedIn = '' }) => versionKey(archivedIn) === versionKey(version))
      .flatMap((folder) => folderContents(tree, folder).summaries)
      .map((path) => unlessDamaged(() => readSummary(tree, path).taskCount) ?? Number.NaN);
    const total = counts.reduce((sum, count) => sum + count, 0);
    const start = field.valueSpan.start + zero.index;
    return {
      ...at(document, field.line),
      problem: `${version} is recorded with 0 tasks.`,
      remedy: "Count them in the milestone's summaries, or remove the figure.",
      edits: total > 0 ? [replace({ start, end: start + 1 }, String(total))] : undefined,
    };
  });
}
