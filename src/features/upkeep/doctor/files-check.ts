// What can be told about an install from its own files.
import { ENGINE_FOLDER, ENGINE_SCRIPT } from '../../../hosts/rendering';
import { inspect } from '../../../install/inspection';
import { EARLIER_FORMAT, type Manifest } from '../../../install/manifest';
import { savedPatches } from '../../../install/patches';
import { isEditable } from '../../../install/pristine';
import type { HostFolder } from '../../../install/site';
import { wasInterrupted } from '../../../install/transaction';
import { realPath } from '../../../platform/files';
import { leavingNoPacks } from '../../../platform/packs';
import { runPatiently } from '../../../platform/processes/patient-run';
import { someOf } from '../../../text/wording';
import { type Finding, REINSTALL, workingCall } from './finding';

const ENGINE_SECONDS = 30;

export function checkFiles(folder: HostFolder, manifest: Manifest): Finding[] {
  const { missing, modified, orphaned, unset } = inspect(folder, manifest);
  const about = (
    paths: readonly string[],
    severity: Finding['severity'],
    code: string,
    what: string,
    fix: string,
  ): Finding[] =>
    paths.length > 0
      ? [{ severity, code, message: `${what}: ${someOf(paths.map((path) => folder.shown(path)))}.`, fix }]
      : [];
  const patches = savedPatches(folder).map(({ saved }) => saved);
  return [
    ...about(missing, 'error', 'files_missing', 'Missing', REINSTALL),
    ...about(
      modified.filter((path) => !isEditable(path)),
      'error',
      'engine_modified',
      'The engine was changed',
      REINSTALL,
    ),
    ...about(
      unset,
      'error',
      'settings_missing',
      "PAN's settings are gone from, or cannot be read in",
      `Mend any syntax error there. ${REINSTALL}`,
    ),
    ...about(
      modified.filter(isEditable),
      'note',
      'files_edited',
      'Edited',
      'Upgrades keep these edits. To drop one, delete the file and run the installer again.',
    ),
    ...about(orphaned, 'note', 'files_orphaned', "Not PAN's, but in its folder", 'Move or delete them.'),
    ...about(
      patches,
      'note',
      'patches_waiting',
      'Saved edits are waiting',
      `See them with ${workingCall('patches')}.`,
    ),
  ];
}

export function checkPlace(folder: HostFolder, manifest: Manifest): Finding[] {
  const error = (code: string, message: string): Finding[] => [
    { severity: 'error', code, message, fix: REINSTALL },
  ];
  if (wasInterrupted(folder.site, folder.target)) return error('interrupted', 'An install was interrupted.');
  if (manifest.format === EARLIER_FORMAT)
    return error('earlier_install', `This is an install of the earlier PAN, ${manifest.version}.`);
  if (manifest.folder !== undefined && realPath(manifest.folder) !== realPath(folder.dir))
    return error('moved', `It was installed in ${manifest.folder}, and its files still point there.`);
  return [];
}

/** Starts the engine as a host would: by the `node` on the PATH. */
export function checkEngine(folder: HostFolder, manifest: Manifest): Finding[] {
  const script = folder.absolute(`${ENGINE_FOLDER}/${ENGINE_SCRIPT}`);
  const { status, stdout, stderr } = runPatiently(
    leavingNoPacks(folder.site.place),
    ['node', script, 'version', '--raw'],
    ENGINE_SECONDS,
  );
  if (status === 0 && stdout.trim() === manifest.version) return [];
  const reason = /^.*(?:Error|ENOENT).*/m.exec(stderr)?.[0] ?? `it says "${stdout.trim()}"`;
  return [
    {
      severity: 'error',
      code: 'engine_unreachable',
      message: `The engine does not answer as version ${manifest.version}: ${reason}`,
      fix: status === null ? 'Put Node 20 or later on the PATH.' : REINSTALL,
    },
  ];
}
