// Which package an upgrade is for, and to which version it goes.
import { PanError, UsageError } from '../../../error';
import { DAY_MS, nowMs } from '../../../platform/clock';
import type { Place } from '../../../platform/environment';
import { DiskView } from '../../../store/view';
import { closest } from '../../../text/suggest';
import { compareReleases } from '../../../text/versions';
import type { OutsideContext } from '../../../verb/context';
import { pythonName } from '../stack/manifests';
import { Enricher, noRegistry } from './enrich';
import { type InUse, releasesInUse } from './in-use';
import { type Published, releasesOf } from './registries';
import type { Advisory } from './results';

/** Most poisoned releases are found and withdrawn within this time. */
const QUARANTINE_DAYS = 3;

export interface Wish {
  readonly name: string | undefined;
  readonly to: string | undefined;
  readonly security: boolean;
}

export interface Target {
  readonly release: InUse;
  /** Undefined if there is nothing to go to. */
  readonly to: string | undefined;
  readonly advisory?: Advisory;
  readonly warnings: readonly string[];
}

/** Those that a manifest names, the oldest version first. */
function candidates(project: Place, typed: string | undefined): InUse[] {
  const { releases, unpinned, problems } = releasesInUse(new DiskView(project.dir));
  const direct = releases
    .filter(({ required }) => required.length > 0)
    .sort((a, b) => compareReleases(a.version, b.version));
  const named = direct.filter(
    ({ name, ecosystem }) => !typed || name === (ecosystem === 'pypi' ? pythonName(typed) : typed),
  );
  if (named.length > 0 || !typed) return named;
  const near = closest(
    typed,
    direct.map(({ name }) => name),
  );
  const why = unpinned.includes(typed)
    ? 'is required at any version, and locked at none'
    : 'is no dependency that a manifest here takes from a registry';
  throw new PanError('package_not_found', `${typed} ${why}.`, {
    remedy:
      problems[0] ?? (near ? `Did you mean ${near}?` : 'See "pan-tools projects enrich" for what is behind.'),
  });
}

const isYoung = ({ date }: Published): boolean => nowMs() - Date.parse(date ?? '') < QUARANTINE_DAYS * DAY_MS;

async function worstAdvisory(
  enricher: Enricher,
  project: Place,
  releases: readonly InUse[],
): Promise<Advisory> {
  const { advisories } = await enricher.enrich(project, releases);
  enricher.save();
  const worst = advisories.find(({ fixed }) => fixed);
  if (worst) return worst;
  const unheard = enricher.problems().find(({ item }) => item === 'OSV');
  if (unheard) throw new PanError('service_failed', unheard.message, { remedy: 'Try again later.' });
  throw new PanError(
    'no_advisory',
    'No direct dependency in question has an advisory that a later version fixes.',
    {
      remedy: 'See "pan-tools projects enrich" for the others.',
    },
  );
}

export async function chooseTarget(context: OutsideContext, project: Place, wish: Wish): Promise<Target> {
  if (wish.security ? wish.to : !wish.name)
    throw new UsageError(
      'An upgrade takes a package, or --security without --to.',
      'For example: "pan-tools projects upgrade bakery express".',
    );
  // Even a dry run has to ask, to say what it would do.
  const enricher = new Enricher({ ...context, dryRun: false }, false);
  const releases = candidates(project, wish.name);
  const advisory = wish.security ? await worstAdvisory(enricher, project, releases) : undefined;
  const release = releases.find(
    ({ name, version }) => !advisory || (name === advisory.name && version === advisory.version),
  ) as InUse;
  const { ecosystem, name, version } = release;

  const address = enricher.addresses.of(project, ecosystem, name);
  const isPrivate = enricher.addresses.isPrivate(project, ecosystem, name);
  const published =
    address && !isPrivate ? await releasesOf(enricher.services, address, release, true) : undefined;
  const exact = advisory?.fixed ?? wish.to;
  if (!published && !exact)
    throw address
      ? new PanError('package_not_found', `The registry does not list ${name}.`, {
          remedy: 'Name the version with --to.',
        })
      : noRegistry(ecosystem);

  const later = (published ?? []).filter((each) => compareReleases(each.version, version) > 0);
  const chosen = exact
    ? later.find((each) => compareReleases(each.version, exact) === 0)
    : later.find((each) => !isYoung(each));
  const young = (exact ? [chosen] : [later[0]]).find((each) => each && isYoung(each));
  const warnings = [
    young &&
      `${name} ${young.version} is less than ${QUARANTINE_DAYS} days old${exact ? '' : ', so it is held back; --to takes it anyway'}.`,
    (exact || chosen) && !chosen?.date && 'The registry does not say how old that version is.',
  ].flatMap((warning) => warning || []);
  const to = chosen?.version ?? exact;
  return { release, to: to && compareReleases(to, version) !== 0 ? to : undefined, advisory, warnings };
}
