// Where a CI job gets PAN from. Never the public registry, where this name is another program's.
import { PanError } from '../../../error';
import { findInstalls } from '../../../install/discovery';
import { readManifest } from '../../../install/manifest';
import { isOnThisMachine, type Origin, originOf, packageOrigin } from '../../../install/origin';
import { engineDir, type Place } from '../../../platform/environment';
import { askGit, splitOnNul } from '../../../platform/git';

export type EngineSource =
  /** A git URL or a tarball, as npm takes it. */
  | { readonly kind: 'package'; readonly spec: string }
  /** An engine that the repository holds, by its folder from the repository's root. */
  | { readonly kind: 'committed'; readonly folder: string };

const LAUNCHER = '/bin/pan-tools.cjs';
const ENGINE_ENTRY = '/dist/modules.js';
const PACKAGE_SPEC =
  /^(?:(?:git\+)?(?:https?|ssh):\/\/|git@|(?:github|gitlab|bitbucket):|\.\/)[\w@%+=:,./#~?&-]+$/;

export function engineSource(project: Place, given: string | undefined): EngineSource {
  if (given !== undefined) {
    if (PACKAGE_SPEC.test(given)) return packageSource(packageOrigin(given)) ?? noSource();
    throw new PanError('bad_source', `A CI job cannot install PAN from "${given}".`, {
      remedy:
        'Give --from a git URL, the URL of a tarball, or a tarball in the project such as ./tools/pan-wizard.tgz.',
    });
  }
  const pattern = `:(glob)**/pan-wizard-core${ENGINE_ENTRY}`;
  const [entry] = splitOnNul(askGit(project, 'ls-files', '-z', '--full-name', '--', pattern) ?? '');
  if (entry) return { kind: 'committed', folder: entry.slice(0, -ENGINE_ENTRY.length) };
  const origins = [
    ...findInstalls(project).map((folder) => readManifest(folder)?.origin),
    originOf(engineDir),
  ];
  return origins.map(packageSource).find(Boolean) ?? noSource();
}

export function launcherIn(folder: string): string {
  return folder + LAUNCHER;
}

function packageSource(origin: Origin | undefined): EngineSource | undefined {
  return origin?.kind === 'package' && !isOnThisMachine(origin) ? origin : undefined;
}

function noSource(): never {
  throw new PanError(
    'unknown_source',
    'This copy of PAN came from this machine, so a CI job could not fetch it.',
    {
      remedy:
        'Give --from the git URL or tarball to install it from. Or install PAN with --team, commit it, and run this again.',
    },
  );
}
