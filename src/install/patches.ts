// Edits that an upgrade or an uninstall could not keep in place.
import { timestamp } from '../platform/clock';
import { asRecord, asTexts, jsonFileText } from '../text/data';
import { tryParse } from '../text/settings-syntax';
import type { HostFolder } from './site';

export const PATCHES_FOLDER = 'pan-local-patches';
const META_FILE = `${PATCHES_FOLDER}/backup-meta.json`;
const META_FORMAT = 1;

export interface Patch {
  /** The installed file that was edited. */
  readonly file: string;
  readonly saved: string;
  /** The file as it was before the edit, where that is known. */
  readonly base: string | undefined;
}

const savedPath = (name: string): string => `${PATCHES_FOLDER}/${name.replace(/^(?:\.\.\/)+/, '')}`;
const readMeta = (folder: HostFolder): ReturnType<typeof asRecord> =>
  asRecord(tryParse(META_FILE, folder.text(META_FILE) ?? ''));

/** Returns the path of the copy. An earlier patch of the same file is kept, and this one gets a number. */
export function savePatch(
  folder: HostFolder,
  file: string,
  text: string,
  from: { base?: string; version?: string },
): string {
  let name = file;
  for (let copy = 2; ![undefined, text].includes(folder.text(savedPath(name))); copy++)
    name = `${file}.${copy}`;
  folder.write(savedPath(name), text);
  if (from.base !== undefined) folder.write(`${savedPath(name)}.base`, from.base);
  const files = [...new Set([...asTexts(readMeta(folder).files), name])];
  const meta = {
    format: META_FORMAT,
    backed_up_at: timestamp(),
    from_version: from.version ?? 'unknown',
    files,
  };
  folder.write(META_FILE, jsonFileText(meta));
  return savedPath(name);
}

export function savedPatches(folder: HostFolder): Patch[] {
  return asTexts(readMeta(folder).files)
    .filter((name) => !savedPath(name).includes('../') && folder.kind(savedPath(name)) === 'file')
    .map((name) => ({
      file: name.replace(/\.\d+$/, ''),
      saved: savedPath(name),
      base: folder.text(`${savedPath(name)}.base`),
    }));
}

export function dropPatch(folder: HostFolder, { saved }: Patch): void {
  const files = asTexts(readMeta(folder).files).filter((name) => savedPath(name) !== saved);
  if (files.length > 0) folder.write(META_FILE, jsonFileText({ ...readMeta(folder), files }));
  for (const path of [saved, `${saved}.base`, ...(files.length > 0 ? [] : [META_FILE])]) folder.remove(path);
}
