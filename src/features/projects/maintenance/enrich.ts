// Asks for newest versions and advisories, once for all projects, and keeps the answers for a day.
import { join } from 'node:path';
import { damageFrom, PanError } from '../../../error';
import { DAY_MS, nowMs } from '../../../platform/clock';
import type { Place } from '../../../platform/environment';
import { replaceFile, textOfFile } from '../../../platform/files';
import { sha256 } from '../../../platform/hash';
import { sideBySide } from '../../../platform/processes/side-by-side';
import { asRecord, isRecord, tryJson } from '../../../text/data';
import { compareReleases } from '../../../text/versions';
import { someOf } from '../../../text/wording';
import type { OutsideContext } from '../../../verb/context';
import { catalogFolder } from '../catalog/catalog';
import type { Problem } from '../catalog/discover';
import type { Ecosystem } from '../stack/manifests';
import { Addresses, settingFor } from './addresses';
import type { InUse } from './in-use';
import { affectedAmong, BATCH_SIZE, type Flaw, flawsOf } from './osv';
import { releasesOf } from './registries';
import { type Enrichment, type Release, SEVERITIES } from './results';
import { Services } from './services';

const FORMAT = 1;
const WIDTH = 8;

interface Answer {
  readonly at: number;
  /** Null where the registry has no stable release of it. */
  readonly latest?: string | null;
  readonly isUnlisted?: boolean;
  readonly flaws?: readonly Flaw[];
}

export function noRegistry(ecosystem: Ecosystem): PanError {
  const remedy = `Set ${settingFor(ecosystem)} to its address.`;
  return new PanError('no_registry', `No package manager here names a registry for ${ecosystem}.`, {
    remedy,
  });
}

const flawKey = ({ ecosystem, name, version }: Release): string => `${ecosystem} ${name} ${version}`;

export class Enricher {
  readonly addresses = new Addresses();
  readonly services = new Services();
  /** How many questions were answered by a service, and not by the cache. */
  asked = 0;
  private readonly file: string;
  private readonly answers: Map<string, Answer>;
  private readonly failures = new Map<string, Problem & { names: Set<string> }>();
  private readonly notBefore: number;

  constructor(
    private readonly context: OutsideContext,
    force: boolean,
  ) {
    this.file = join(catalogFolder(context.env), 'answers.json');
    this.notBefore = force ? nowMs() : nowMs() - DAY_MS;
    const { v, answers } = asRecord(tryJson(textOfFile(this.file)));
    const entries = Object.entries(v === FORMAT ? asRecord(answers) : {}).filter(([, answer]) =>
      isRecord(answer),
    );
    this.answers = new Map(entries as unknown as [string, Answer][]);
  }

  /** An answer that is too old is still used where no newer one can be had. */
  async enrich(project: Place, inUse: readonly InUse[]): Promise<Enrichment> {
    const releases = inUse.filter(
      ({ ecosystem, name }) => !this.addresses.isPrivate(project, ecosystem, name),
    );
    const direct = releases.filter(({ required }) => required.length > 0);
    const [newest] = await Promise.all([
      sideBySide(direct, WIDTH, (release) => this.newest(project, release)),
      this.learnFlaws(releases.filter((release) => !this.isFresh(flawKey(release)))),
    ]);
    const plain = ({ ecosystem, name, version }: Release): Release => ({ ecosystem, name, version });
    const advisories = releases.flatMap((release) =>
      (this.answers.get(flawKey(release))?.flaws ?? []).map((flaw) => ({
        ...plain(release),
        ...flaw,
        direct: release.required.length > 0,
      })),
    );
    const unanswered = new Set([
      ...direct.filter((_, index) => !newest[index]),
      ...releases.filter((each) => !this.answers.has(flawKey(each))),
    ]);
    return {
      at: nowMs(),
      outdated: direct.flatMap((release, index) => {
        const latest = newest[index]?.latest;
        return latest && compareReleases(latest, release.version) > 0 ? { ...plain(release), latest } : [];
      }),
      advisories: advisories.sort(
        (a, b) =>
          SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
          Number(b.direct) - Number(a.direct),
      ),
      unanswered: unanswered.size,
    };
  }

  /** One for each service and cause, however many packages it cost. */
  problems(): Problem[] {
    return [...this.failures.values()].map(({ item, message, names }) => ({
      item,
      message: `${message} No answer for ${someOf([...names].sort())}.`,
    }));
  }

  save(): void {
    if (this.asked === 0) return;
    const answers = Object.fromEntries([...this.answers].filter(([, { at }]) => at > nowMs() - 30 * DAY_MS));
    replaceFile(this.file, JSON.stringify({ v: FORMAT, answers }), { mode: 0o600 });
  }

  private isFresh(key: string): boolean {
    return this.context.dryRun || (this.answers.get(key)?.at ?? 0) >= this.notBefore;
  }

  private keep(key: string, answer: Omit<Answer, 'at'>): void {
    this.answers.set(key, { at: nowMs(), ...answer });
    this.context.showProgress(`Asked about ${++this.asked} packages`);
  }

  private async noting(item: string, releases: readonly Release[], ask: () => Promise<void>): Promise<void> {
    await ask().catch((error: unknown) => {
      const { message, details } = damageFrom(error);
      const failure = this.failures.get(item + message) ?? {
        item,
        message: `${message} ${details.remedy}`,
        names: new Set<string>(),
      };
      for (const { name } of releases) failure.names.add(name);
      this.failures.set(item + message, failure);
    });
  }

  private async newest(project: Place, release: Release): Promise<Answer | undefined> {
    const { ecosystem, name } = release;
    const address = this.addresses.of(project, ecosystem, name);
    // An address may hold a password.
    const key = `${sha256(address ?? '').slice(0, 12)} ${ecosystem} ${name}`;
    await this.noting(`${ecosystem} registry`, [release], async () => {
      if (!address) throw noRegistry(ecosystem);
      if (!this.isFresh(key)) {
        const published = await releasesOf(this.services, address, release);
        this.keep(key, { latest: published?.[0]?.version ?? null, isUnlisted: !published });
      }
      if (this.answers.get(key)?.isUnlisted)
        throw new PanError('package_not_found', 'It does not list every package.', {
          remedy: 'A private one may need a login.',
        });
    });
    const answer = this.answers.get(key);
    return answer?.isUnlisted ? undefined : answer;
  }

  private async learnFlaws(releases: readonly Release[]): Promise<void> {
    const {
      services,
      context: { env },
    } = this;
    for (let start = 0; start < releases.length; start += BATCH_SIZE) {
      const batch = releases.slice(start, start + BATCH_SIZE);
      await this.noting('OSV', batch, async () => {
        const affected = await affectedAmong(services, env, batch);
        for (const release of batch)
          if (!affected.includes(release)) this.keep(flawKey(release), { flaws: [] });
        await sideBySide(affected, WIDTH, (release) =>
          this.noting('OSV', [release], async () =>
            this.keep(flawKey(release), { flaws: await flawsOf(services, env, release) }),
          ),
        );
      });
    }
  }
}
