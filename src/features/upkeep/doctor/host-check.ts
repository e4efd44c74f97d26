// What only the host can say about an install.
import type { Host } from '../../../hosts/host';
import { setupOf } from '../../../install/desired';
import { clashWithOtherScope } from '../../../install/discovery';
import { promptsIn } from '../../../install/inspection';
import type { Manifest } from '../../../install/manifest';
import type { HostFolder } from '../../../install/site';
import { readBytes } from '../../../platform/files';
import { sha256 } from '../../../platform/hash';
import { runPatiently } from '../../../platform/processes/patient-run';
import { findOnPath } from '../../../platform/processes/search-path';
import { someOf } from '../../../text/wording';
import { type Finding, REINSTALL } from './finding';

const LISTING_SECONDS = 90;

/** The two things that concern only a project's install: a global one beside it, and trust. */
export function checkProject(host: Host, folder: HostFolder, manifest: Manifest): Finding[] {
  if (folder.site.scope !== 'local') return [];
  const hashes = [...promptsIn(manifest).agents].map(
    ([name, path]) => [name, sha256(readBytes(folder.absolute(path)) ?? '')] as const,
  );
  const clash = clashWithOtherScope(folder.site, host);
  const distrust = host.missingTrust?.({
    project: folder.site.place.dir,
    agents: Object.fromEntries(hashes),
    readGlobal: setupOf(folder, manifest).readGlobal,
  });
  return [
    ...(clash ? [{ severity: 'error', code: 'both_scopes', ...clash } as const] : []),
    ...(distrust ? [{ severity: 'error', code: 'trust_missing', ...distrust } as const] : []),
  ];
}

export function checkListing(host: Host, folder: HostFolder, manifest: Manifest): Finding[] {
  const { place } = folder.site;
  const program = findOnPath(place.env, host.id);
  const unasked = (message: string, fix: string): Finding[] => [
    { severity: 'note', code: 'host_not_asked', message, fix },
  ];
  if (!program)
    return unasked(
      `"${host.id}" is not on the PATH, so it was not asked what it loads.`,
      `Install ${host.title}, or pass --skip-hosts.`,
    );
  const line = [host.id, ...host.listing.args].join(' ');
  const { status, stdout, stderr } = runPatiently(place, [program, ...host.listing.args], LISTING_SECONDS);
  const loaded = host.listing.read(stdout, stderr);
  const rejections = loaded.errors.map((message): Finding => ({
    severity: 'error',
    code: 'load_error',
    message,
    fix: `Mend that file, or delete it. ${REINSTALL}`,
  }));
  if (status !== 0)
    return rejections.length > 0
      ? rejections
      : unasked(`"${line}" failed: ${stderr.trim().split('\n')[0]}`, 'Run it yourself to see why.');

  const installed = promptsIn(manifest);
  const isHidden = (name: string): boolean => Object.hasOwn(manifest.files, host.hidingFile?.(name) ?? '');
  const absent = (['commands', 'agents'] as const).flatMap((kind) =>
    [...installed[kind]]
      .filter(([name]) => loaded[kind]?.includes(name) === false && !isHidden(name))
      .map(([, path]) => folder.shown(path)),
  );
  const unlisted: Finding = {
    severity: 'error',
    code: 'not_loaded',
    message: `${host.title} did not load ${someOf(absent)}.`,
    fix: `See "${line}". If you edited such a file, mend it, or delete it and run the installer again.`,
  };
  return absent.length > 0 ? [...rejections, unlisted] : rejections;
}
