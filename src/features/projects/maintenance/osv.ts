// Advisories, from the OSV database.
import type { Environment } from '../../../platform/environment';
import { clipped } from '../../../text/columns';
import { asList, asRecord, asText, asTexts, type Data, isList, tryJson, valueAt } from '../../../text/data';
import { oneLine } from '../../../text/lines';
import { compareReleases } from '../../../text/versions';
import { pythonName } from '../stack/manifests';
import { VERSION } from './in-use';
import { type Advisory, type Release, SEVERITIES } from './results';
import { serviceFailure, type Services } from './services';

const SERVICE = 'https://api.osv.dev';
export const BATCH_SIZE = 1000;
const MAX_PAGES = 20;

export type Flaw = Pick<Advisory, 'id' | 'severity' | 'summary' | 'fixed'>;

function queryFor({ ecosystem, name, version }: Release): object {
  return {
    package: { purl: `pkg:${ecosystem}/${name.replace('@', '%40')}` },
    version: version.replace(/^v/, ''),
  };
}

async function post(services: Services, env: Environment, path: string, json: object): Promise<Data> {
  const answer = tryJson((await services.ask(env.PAN_OSV_URL || SERVICE, path, { json })) ?? '');
  if (!answer) throw serviceFailure('What came back is no answer of OSV.');
  return answer;
}

/** Those of `releases` that have any advisory. A batch answers with ids alone. */
export async function affectedAmong(
  services: Services,
  env: Environment,
  releases: readonly Release[],
): Promise<Release[]> {
  const results = valueAt(await post(services, env, 'v1/querybatch', { queries: releases.map(queryFor) }), [
    'results',
  ]);
  if (!isList(results) || results.length !== releases.length)
    throw serviceFailure('OSV did not answer for every package.');
  return releases.filter((_, index) =>
    ['vulns', 'next_page_token'].some((key) => asList(valueAt(results[index], [key])).length > 0),
  );
}

function flawOf(entry: Data, { name, version }: Release): Flaw {
  const { id, summary, details, affected } = asRecord(entry);
  const rating = asText(valueAt(entry, ['database_specific', 'severity']))
    ?.toLowerCase()
    .replace('medium', 'moderate');
  const [fixed = null] = asList(affected)
    .filter((each) => pythonName(asText(valueAt(each, ['package', 'name'])) ?? '') === pythonName(name))
    .flatMap((each) => asList(valueAt(each, ['ranges'])))
    .filter((range) => valueAt(range, ['type']) !== 'GIT')
    .flatMap((range) => asList(valueAt(range, ['events'])))
    .flatMap((event) => asText(valueAt(event, ['fixed'])) ?? [])
    .filter((each) => VERSION.test(each) && compareReleases(each, version) > 0)
    .sort(compareReleases);
  return {
    id: (asText(id) ?? '').replace(/[^\w:.-]/g, '').slice(0, 60),
    severity: SEVERITIES.find((each) => each === rating) ?? 'unknown',
    summary: clipped(oneLine(asText(summary ?? details) ?? ''), 160),
    fixed,
  };
}

export async function flawsOf(services: Services, env: Environment, release: Release): Promise<Flaw[]> {
  const entries: Data[] = [];
  let token: string | undefined;
  for (let page = 0; page === 0 || (token && page < MAX_PAGES); page++) {
    const answer = await post(services, env, 'v1/query', { ...queryFor(release), page_token: token });
    entries.push(...asList(valueAt(answer, ['vulns'])).filter((entry) => !valueAt(entry, ['withdrawn'])));
    token = asText(valueAt(answer, ['next_page_token']));
  }
  // Several databases may list one flaw. The entry with a rating stands for the others.
  const named = new Set<string>();
  return entries
    .map((entry) => ({ flaw: flawOf(entry, release), aliases: asTexts(valueAt(entry, ['aliases'])) }))
    .sort((a, b) => Number(a.flaw.severity === 'unknown') - Number(b.flaw.severity === 'unknown'))
    .flatMap(({ flaw, aliases }) => {
      const isKnown = [flaw.id, ...aliases].some((each) => named.has(each));
      for (const each of [flaw.id, ...aliases]) named.add(each);
      return isKnown ? [] : flaw;
    });
}
