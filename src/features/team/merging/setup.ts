// Tells git to hand the planning files to `merge file`.
import { join, resolve } from 'node:path';
import { MERGED_FILES } from '../../../planning/merge/file';
import type { Place } from '../../../platform/environment';
import { readText, replaceFile } from '../../../platform/files';
import { git } from '../../../platform/git';
import { launcherHome } from '../../../platform/installed';
import { lineEndingOf, splitLines } from '../../../text/lines';
import { changeWithGit } from '../../repo/checkout';

export const DRIVER_KEY = 'merge.pan.driver';

/**
 * Git runs this with sh, on Windows too. A driver that fails leaves our side alone in the file, looking
 * merged, so unless it wrote markers, git's own line merge takes over: the engine may have moved or gone.
 */
export function driverCommand(): string {
  const script = join(launcherHome(), 'bin', 'pan-tools.cjs').replaceAll('\\', '/');
  const quoted = `'${script.replaceAll("'", String.raw`'\''`).replaceAll('%', '%%')}'`;
  const asLines = "grep -q '^<<<<<<< ' %A && exit 1; git merge-file -L ours -L base -L theirs %A %O %B";
  return `node ${quoted} merge file --raw -- %O %A %B %P || { ${asLines}; }`;
}

function withLines(text: string, wanted: readonly string[]): string {
  const present = new Set(splitLines(text).map((line) => line.text.trim()));
  const ending = lineEndingOf(text);
  const added = wanted.flatMap((line) => (present.has(line) ? [] : line + ending)).join('');
  return text + (added && text && !text.endsWith('\n') ? ending : '') + added;
}

/** The text of the tree's own .gitattributes, which every clone gets. */
export function withAttributes(text: string): string {
  const comment =
    '# "pan-tools merge setup" turns this on in a clone. Without it, these files merge as text.';
  return withLines(text, [comment, ...MERGED_FILES.map((name) => `${name} merge=pan`)]);
}

/** The clone gets the attributes too, since a branch from before the setup lacks the tree's. */
export function registerDriver(project: Place, treeDir: string): void {
  changeWithGit(project, 'config', 'merge.pan.name', 'PAN planning files, by their structure');
  changeWithGit(project, 'config', DRIVER_KEY, driverCommand());
  const path = resolve(project.dir, git(project, 'rev-parse', '--git-path', 'info/attributes'));
  const folder = (git(project, 'rev-parse', '--show-prefix') + treeDir).replaceAll(
    /[*?[\\]/g,
    String.raw`\$&`,
  );
  const lines = MERGED_FILES.map((name) => `${JSON.stringify(`/${folder}/**/${name}`)} merge=pan`);
  replaceFile(path, withLines(readText(path) ?? '', lines));
}
