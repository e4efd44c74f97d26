// The mark that a change of course leaves on a plan or a verification that was written before it.
import { asTexts } from '../text/data';
import type { Frontmatter } from '../text/frontmatter';
import { setFrontmatter } from '../text/frontmatter-edit';
import type { EditableTree } from './tree';

const OUTDATED_BY = 'outdated_by';

interface Marked {
  readonly path: string;
  readonly source: string;
  readonly frontmatter: Frontmatter;
}

/** The changes that it has not taken in, each as a phrase such as "LOAN-01 was reworded". */
export function outdatedBy({ frontmatter }: Pick<Marked, 'frontmatter'>): string[] {
  return asTexts(frontmatter.data[OUTDATED_BY]);
}

export function markOutdated(tree: EditableTree, file: Marked, change: string): void {
  tree.files.write(
    file.path,
    setFrontmatter(file.source, [OUTDATED_BY], [...new Set([...outdatedBy(file), change])]),
  );
}

/** The file's text, with the mark emptied if it has one. */
export function withoutOutdatedMark(file: Marked): string {
  return outdatedBy(file).length > 0 ? setFrontmatter(file.source, [OUTDATED_BY], []) : file.source;
}
