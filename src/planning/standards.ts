// standards.md: one `##` for each standard that the project holds itself to, with a checklist of boxes.
import { remove } from '../text/edits';
import { listItems, wholeItemText } from '../text/list-items';
import { appendBlock, type Section, spanOf } from '../text/markdown';
import { type PlanningDocument, readDocument, requireDocument } from './document';
import type { EditableTree, Tree } from './tree';

export interface ChosenStandard {
  readonly section: Section;
  readonly total: number;
  /** The items that are not ticked. */
  readonly open: readonly string[];
}

const OPENING =
  '# Standards\n\nTick an item once the project meets it. Add, reword or remove items freely.\n';

export function standardsPath(tree: Tree): string {
  return tree.path(tree.markdownName('standards'));
}

export function readStandards(tree: Tree): ChosenStandard[] {
  const document = readDocument(tree, standardsPath(tree));
  return (document?.sections ?? []).flatMap((section) =>
    document && section.level === 2 ? describe(document, section) : [],
  );
}

function describe(document: PlanningDocument, section: Section): ChosenStandard[] {
  const boxes = listItems(document, section).filter(({ box }) => box);
  const open = boxes.flatMap((item) => (item.box?.ticked ? [] : wholeItemText(document, item)));
  return boxes.length > 0 ? [{ section, total: boxes.length, open }] : [];
}

export function addStandard(tree: EditableTree, name: string, checklist: readonly string[]): void {
  const path = standardsPath(tree);
  if (!tree.files.kind(path)) tree.files.write(path, OPENING);
  const document = requireDocument(tree, path);
  const boxes = checklist.map((item) => `- [ ] ${item}`).join('\n');
  tree.edit(document, [appendBlock(document, document, `## ${name}\n\n### Checklist\n\n${boxes}`)]);
}

export function removeStandard(tree: EditableTree, { section }: ChosenStandard): void {
  const document = requireDocument(tree, standardsPath(tree));
  const isLast = section.to === document.to && document.kinds[section.heading.index - 1] === 'blank';
  tree.edit(document, [
    remove(spanOf(document, { from: section.heading.index - Number(isLast), to: section.to })),
  ]);
}
