// How each kind of registry lists a package's versions.
import { asList, asRecord, asText, type Data, tryJson, valueAt } from '../../../text/data';
import { compareReleases, isStable } from '../../../text/versions';
import type { Ecosystem } from '../stack/manifests';
import { VERSION } from './in-use';
import { serviceFailure, type Services } from './services';

export interface Published {
  readonly version: string;
  /** When, if the registry says. */
  readonly date?: string | undefined;
}

interface Protocol {
  path(name: string): string;
  readonly accept?: string;
  /** Without the withdrawn ones. */
  versions(body: string): Published[];
}

const listed = (entries: Data | undefined, version: string, date: string): Published[] =>
  asList(entries)
    .map(asRecord)
    .flatMap((entry) =>
      entry.yanked ? [] : { version: asText(entry[version]) ?? '', date: asText(entry[date]) },
    );

/** The simple API, as JSON or as the page of links that older mirrors serve. Versions are in the files' names. */
function pythonVersions(body: string): Published[] {
  const files = body.trimStart().startsWith('{')
    ? listed(valueAt(tryJson(body), ['files']), 'filename', 'upload-time')
    : [...body.matchAll(/<a\s([^>]*)>\s*([^<]*?)\s*</g)].flatMap(
        ([, attributes = '', version = '']): Published | [] =>
          attributes.includes('data-yanked') ? [] : { version },
      );
  return files.map(({ version: file, date }) => ({
    version:
      (file.endsWith('.whl') ? file.split('-')[1] : /-([^-]+)\.(?:tar\.\w+|zip)$/.exec(file)?.[1]) ?? '',
    date,
  }));
}

const PROTOCOLS: Readonly<Record<Ecosystem, Protocol>> = {
  npm: {
    path: (name) => name.replace('/', '%2f'),
    accept: 'application/vnd.npm.install-v1+json, application/json; q=0.8',
    versions(body) {
      const data = tryJson(body);
      const latest = asText(valueAt(data, ['dist-tags', 'latest']));
      // What lies above the `latest` tag is not meant for everyone yet.
      return Object.keys(asRecord(valueAt(data, ['versions'])))
        .filter((version) => !latest || compareReleases(version, latest) <= 0)
        .map((version) => ({ version, date: asText(valueAt(data, ['time', version])) }));
    },
  },
  pypi: {
    path: (name) => `${name}/`,
    accept: 'application/vnd.pypi.simple.v1+json, text/html; q=0.1',
    versions: pythonVersions,
  },
  golang: {
    path: (name) => `${name.replace(/[A-Z]/g, (letter) => `!${letter.toLowerCase()}`)}/@v/list`,
    versions: (body) =>
      body.split(/\s+/).flatMap((version) => (version.endsWith('+incompatible') ? [] : { version })),
  },
  cargo: {
    path(typed) {
      const name = typed.toLowerCase();
      const folder =
        name.length < 3
          ? name.length
          : name.length === 3
            ? `3/${name[0]}`
            : `${name.slice(0, 2)}/${name.slice(2, 4)}`;
      return `${folder}/${name}`;
    },
    versions: (body) =>
      listed(
        body.split('\n').flatMap((line) => tryJson(line) ?? []),
        'vers',
        'pubtime',
      ),
  },
  gem: {
    path: (name) => `api/v1/versions/${name}.json`,
    versions: (body) => listed(tryJson(body), 'number', 'created_at'),
  },
  composer: {
    path: (name) => `p2/${name}.json`,
    versions: (body) =>
      listed(Object.values(asRecord(valueAt(tryJson(body), ['packages'])))[0], 'version', 'time'),
  },
};

/** The stable releases, newest first. Undefined if the registry has no such package. */
export async function releasesOf(
  services: Services,
  address: string,
  { ecosystem, name }: { readonly ecosystem: Ecosystem; readonly name: string },
  withDates = false,
): Promise<Published[] | undefined> {
  const protocol = PROTOCOLS[ecosystem];
  // npm's short form leaves the dates out.
  const accept = withDates && ecosystem === 'npm' ? undefined : protocol.accept;
  const body = await services.ask(address, protocol.path(name), { accept });
  if (body === undefined) return undefined;
  const all = protocol.versions(body).filter(({ version }) => VERSION.test(version));
  if (all.length === 0 && ecosystem !== 'golang')
    throw serviceFailure("The registry's answer names no version.");
  return all.filter(({ version }) => isStable(version)).sort((a, b) => compareReleases(b.version, a.version));
}
