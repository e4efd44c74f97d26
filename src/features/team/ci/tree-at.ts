// The planning tree as a commit holds it.
import { posix } from 'node:path';
import { Tree } from '../../../planning/tree';
import type { Place } from '../../../platform/environment';
import { byName, decodeText, type Entry, MAX_FILE_BYTES } from '../../../platform/files';
import { git, literalPath, splitOnNul } from '../../../platform/git';
import { readFilesAt } from '../../../platform/git-objects';
import type { FileView } from '../../../store/view';
import { groupBy } from '../../../text/groups';
import type { ReadContext } from '../../../verb/context';

class CommitView implements FileView {
  private readonly kinds = new Map<string, 'file' | 'folder'>();
  private readonly children: Map<string, string[]>;
  private readonly texts = new Map<string, string | undefined>();

  constructor(
    private readonly project: Place,
    private readonly commit: string,
    folder: string,
  ) {
    for (const path of splitOnNul(
      git(project, 'ls-tree', '-r', '-z', '--name-only', commit, '--', literalPath(folder)),
    )) {
      this.kinds.set(path, 'file');
      for (let above = posix.dirname(path); above !== '.'; above = posix.dirname(above))
        this.kinds.set(above, 'folder');
    }
    this.children = groupBy(this.kinds.keys(), (path) => posix.dirname(path));
  }

  text(path: string): string | undefined {
    if (this.kind(path) === 'file' && !this.texts.has(path)) {
      const bytes = readFilesAt(this.project, this.commit, [path], MAX_FILE_BYTES).get(path);
      this.texts.set(path, bytes && decodeText(bytes, path));
    }
    return this.texts.get(path);
  }

  list(path: string): readonly Entry[] {
    return (this.children.get(path) ?? [])
      .map((child) => ({ name: posix.basename(child), kind: this.kind(child) ?? 'file' }))
      .sort(byName);
  }

  kind(path: string): 'file' | 'folder' | undefined {
    return this.kinds.get(path);
  }
}

export function treeAt({ project, tree }: ReadContext, commit: string): Tree {
  return new Tree(tree.root, new CommitView(project, commit, tree.root.treeDir));
}
