// Whether the project's installs of PAN are all of one version.
import { orDamage, PanError } from '../../../error';
import { TARGETS } from '../../../hosts/all';
import { ENGINE_FOLDER } from '../../../hosts/rendering';
import { EARLIER_FORMAT, MANIFEST_FILE, readManifest } from '../../../install/manifest';
import { HostFolder } from '../../../install/site';
import type { Place } from '../../../platform/environment';
import { panVersion } from '../../../platform/version';
import { Draft } from '../../../store/draft';
import { compareReleases } from '../../../text/versions';
import type { HygieneFinding } from './finding';

interface Install {
  readonly runtime: string;
  readonly dir: string;
  /** Null without a manifest that can be read. */
  readonly version: string | null;
  /** The earlier PAN's version numbers are higher than ours, and do not compare. */
  readonly earlier_pan: boolean;
}

export function scanInstalls(project: Place): {
  installs: Install[];
  latest: string;
  findings: HygieneFinding[];
} {
  const draft = new Draft(project.dir);
  const installs = TARGETS.flatMap((target): Install[] => {
    const folder = new HostFolder({ scope: 'local', place: project }, target, draft);
    if (!folder.kind(MANIFEST_FILE) && !folder.kind(ENGINE_FOLDER)) return [];
    const read = orDamage(() => readManifest(folder));
    const manifest = read instanceof PanError ? undefined : read;
    const version = typeof manifest?.version === 'string' ? manifest.version : null;
    return [
      {
        runtime: target.id,
        dir: folder.shown('.'),
        version,
        earlier_pan: manifest?.format === EARLIER_FORMAT,
      },
    ];
  });
  const ours = installs.flatMap(({ version, earlier_pan }) => (version && !earlier_pan ? version : []));
  const latest = ours.reduce((a, b) => (compareReleases(a, b) < 0 ? b : a), panVersion());
  const findings = installs.flatMap((install): HygieneFinding[] => {
    const detail = misalignment(install, latest);
    const remedy = 'Run the installer, "pan-wizard", in this project again.';
    return detail
      ? [{ check: 'version-alignment', severity: 'warn', path: install.dir, detail, remedy }]
      : [];
  });
  return { installs, latest, findings };
}

function misalignment({ version, earlier_pan }: Install, latest: string): string | undefined {
  if (version === null)
    return 'PAN is here without a readable manifest, so it cannot be updated or removed cleanly.';
  if (earlier_pan) return `This is the earlier PAN, ${version}, whose prompts do not fit this engine.`;
  return compareReleases(version, latest) < 0
    ? `This install is ${version}, and the newest here is ${latest}.`
    : undefined;
}
