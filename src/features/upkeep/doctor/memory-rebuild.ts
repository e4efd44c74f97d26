// Writes again what PAN derives for a host to remember: its sections in the instruction files, and the state's frontmatter.
import { instructionBlocks } from '../../../install/desired';
import { installsAt } from '../../../install/discovery';
import { readManifest } from '../../../install/manifest';
import { UsersFiles } from '../../../install/users-files';
import { editState } from '../../../planning/state/edit';
import type { EditableTree } from '../../../planning/tree';
import type { Place } from '../../../platform/environment';
import { splitLines } from '../../../text/lines';
import { isDirective } from '../../knowledge/directives';

export interface Rebuilt {
  readonly file: string;
  readonly action: 'created' | 'updated' | 'unchanged' | 'refused';
  readonly reason?: string;
}

export interface DirectiveWarning {
  readonly file: string;
  readonly line: number;
  readonly text: string;
}

function actionOf(before: string | undefined, after: string | undefined): Rebuilt['action'] {
  if (before === after) return 'unchanged';
  return before === undefined ? 'created' : 'updated';
}

export function rebuildMemory(
  tree: EditableTree,
  project: Place,
): { runtimes: string[]; rebuilt: Rebuilt[]; warnings: DirectiveWarning[] } {
  const folders = installsAt({ scope: 'local', place: project }, tree.files);
  const rebuilt = new Map<string, Rebuilt>();
  const warnings: DirectiveWarning[] = [];
  for (const folder of folders) {
    const manifest = readManifest(folder);
    for (const block of manifest ? instructionBlocks(folder, manifest) : []) {
      const file = folder.shown(block.file);
      if (rebuilt.has(file)) continue;
      const before = folder.text(block.file);
      const users = new UsersFiles(folder, {});
      users.convergeBlocks([], [block], []);
      const [reason] = users.warnings;
      rebuilt.set(file, {
        file,
        action: reason ? 'refused' : actionOf(before, folder.text(block.file)),
        reason,
      });
      for (const { index, text } of splitLines(before ?? ''))
        if (isDirective(text)) warnings.push({ file, line: index + 1, text: text.trim() });
    }
  }
  if (tree.has('state')) {
    const file = tree.documentPath('state');
    const before = tree.files.text(file);
    editState(tree);
    rebuilt.set(file, { file, action: actionOf(before, tree.files.text(file)) });
  }
  return { runtimes: folders.map(({ target }) => target.id), rebuilt: [...rebuilt.values()], warnings };
}
