// learnings.md: what this project's own history has shown, one section for each learning.
import { fieldsIn, findField, renderField } from '../text/fields';
import { oneLine } from '../text/lines';
import type { Section } from '../text/markdown';
import { type PlanningDocument, readDocument } from './document';
import { withHistory } from './history-file';
import type { EditableTree, Tree } from './tree';

const FORMAT_VERSION = 1;
const TITLES = { learnings: 'Learnings', 'learnings-archive': 'Pruned learnings' };
const ENTRY_TITLE = /^(LEARN-\d+)\s?[:–—-]?\s*(.*)/i;

export type LearningsFile = keyof typeof TITLES;

export interface LearningText {
  readonly type: string;
  readonly title: string;
  readonly detail: string;
  readonly files: readonly string[];
}

export interface Learning extends LearningText {
  readonly id: string;
  readonly date: string | undefined;
  readonly section: Section;
}

export interface Learnings {
  readonly document: PlanningDocument | undefined;
  readonly entries: readonly Learning[];
}

const pathOf = (tree: Tree, file: LearningsFile): string => tree.path(tree.markdownName(file));

export function readLearnings(tree: Tree, file: LearningsFile = 'learnings'): Learnings {
  const document = readDocument(tree, pathOf(tree, file));
  const entries = document?.sections.flatMap((section) => {
    const [, id, title = ''] = ENTRY_TITLE.exec(section.title) ?? [];
    if (!id) return [];
    const fields = fieldsIn(document, section);
    const value = (label: string): string => findField(fields, label)?.value ?? '';
    return {
      id: id.toUpperCase(),
      type: value('type'),
      title,
      detail: value('detail'),
      files: value('files').split(/,\s*/).filter(Boolean),
      date: /^\d{4}-\d\d-\d\d/.exec(value('date'))?.[0],
      section,
    };
  });
  return { document, entries: entries ?? [] };
}

export function renderLearning(
  number: number,
  { type, title, detail, files }: LearningText,
  date: string,
): string {
  const fields = Object.entries({ Type: type, Detail: detail, Files: files.join(', '), Date: date });
  return [
    `### LEARN-${String(number).padStart(3, '0')}: ${oneLine(title)}`,
    ...fields.flatMap(([label, value]) => (value ? renderField(label, value) : [])),
  ].join('\n');
}

export function appendLearnings(tree: EditableTree, file: LearningsFile, blocks: readonly string[]): void {
  if (blocks.length === 0) return;
  const path = pathOf(tree, file);
  const header = `<!-- pan-learnings: ${FORMAT_VERSION} -->\n# ${TITLES[file]}`;
  tree.files.write(path, withHistory(tree.files.text(path), header, blocks, '\n'));
}
