import { resolve } from 'node:path';
import { PanError } from '../../../error';
import { pruneFoldersAbove } from '../../../install/converge-files';
import { findInstalls } from '../../../install/discovery';
import { dropPatch, savedPatches } from '../../../install/patches';
import { HostFolder } from '../../../install/site';
import { applyAtSite } from '../../../install/transaction';
import type { Place } from '../../../platform/environment';
import { unifiedDiff } from '../../../text/diff';
import { normalized } from '../../../text/lines';
import type { OutsideContext } from '../../../verb/context';

export interface SavedEdit {
  readonly host: string;
  /** The installed file, or null if this version has none by that name. */
  readonly file: string | null;
  readonly saved: string;
  /** `edit`: exactly what the user changed. `versions`: the old base is unknown, so it holds PAN's changes too. */
  readonly diff_shows: 'edit' | 'versions';
  readonly diff: string;
}

export function savedEdits(place: Place): SavedEdit[] {
  return findInstalls(place).flatMap((folder) =>
    savedPatches(folder).map(({ file, saved, base }) => ({
      host: folder.target.id,
      file: folder.kind(file) ? folder.absolute(file) : null,
      saved: folder.absolute(saved),
      diff_shows: base === undefined ? 'versions' : 'edit',
      diff: unifiedDiff(file, base ?? folder.text(file), normalized(folder.text(saved) ?? '')),
    })),
  );
}

export function dropSavedEdit(path: string, { dir, env, dryRun, notify }: OutsideContext): string {
  for (const found of findInstalls({ dir, env })) {
    const { site, target } = found;
    const patch = savedPatches(found).find(({ saved }) => found.absolute(saved) === resolve(dir, path));
    if (!patch) continue;
    applyAtSite({ site, targets: [target], dryRun, notify }, (draft) => {
      const folder = new HostFolder(site, target, draft);
      dropPatch(folder, patch);
      pruneFoldersAbove(folder, [patch.saved]);
    });
    return found.absolute(patch.saved);
  }
  throw new PanError('patch_not_found', `${path} is not a saved edit.`, {
    remedy: 'Run "pan-tools patches" for the list.',
  });
}
