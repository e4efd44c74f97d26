// The catalog: one file under PAN_HOME. Part of it can be read off the disk again, and part exists nowhere else.
import { join, resolve } from 'node:path';
import { PanError } from '../../../error';
import { type Environment, panHome } from '../../../platform/environment';
import { exists, makeFolder, readBytes, replaceFile } from '../../../platform/files';
import { withLock } from '../../../store/lock';
import { isRecord, tryJson } from '../../../text/data';
import { normalized } from '../../../text/lines';
import { closest } from '../../../text/suggest';
import type { OutsideContext } from '../../../verb/context';
import type { BuildCheck, Enrichment } from '../maintenance/results';
import type { Stack } from '../stack/stack';
import type { GitFacts } from './git-facts';

const FORMAT = 1;
const FILE = 'catalog.json';
const PREVIOUS = 'catalog.previous.json';

/** How a project stood when a person last looked. */
export interface Mark {
  readonly at: number;
  /** Absent until the first look, when commits go by their dates. */
  readonly tips?: readonly string[] | undefined;
  readonly closed: readonly string[];
}

export interface Project {
  /** What the user types. It stays the same when the folder moves. */
  readonly slug: string;
  readonly path: string;
  /** Stands for the project where there is no first commit to do so. */
  readonly likeness: string;
  readonly stack: Stack;
  readonly git?: GitFacts | undefined;
  readonly seen: Mark;
  readonly north?: string | undefined;
  readonly build?: BuildCheck;
  readonly enrichment?: Enrichment;
  /** `name@version` of each upgrade that broke the install or the tests. */
  readonly failed_upgrades?: readonly string[];
}

export const catalogFolder = (env: Environment): string => resolve(panHome(env), 'projects');

const holdsLists = (value: unknown, ...keys: string[]): boolean =>
  isRecord(value) && keys.every((key) => Array.isArray(value[key]));

function isProject(value: unknown): value is Project {
  if (!isRecord(value)) return false;
  const {
    slug,
    path,
    likeness,
    north = '',
    stack,
    seen,
    git,
    build,
    enrichment,
    failed_upgrades = [],
  } = value;
  return (
    [slug, path, likeness, north].every((text) => typeof text === 'string') &&
    holdsLists(stack, 'languages', 'frameworks', 'commands', 'problems') &&
    holdsLists(seen, 'closed') &&
    [seen, build, enrichment].every((part) => !part || (isRecord(part) && typeof part.at === 'number')) &&
    Array.isArray(failed_upgrades) &&
    (!git || holdsLists(git, 'tips', 'unpushed_on', 'ignored')) &&
    (!enrichment || holdsLists(enrichment, 'outdated', 'advisories'))
  );
}

function parse(source: string, folder: string): Project[] {
  const refuse = (why: string, remedy: string): PanError =>
    new PanError('catalog_unreadable', `${join(folder, FILE)} ${why}, and is left as it is.`, { remedy });
  const copy = exists(join(folder, PREVIOUS)) ? `copy ${PREVIOUS} over it, ` : '';
  const mend = `Mend it, ${copy}or move it away and scan again, which loses the norths and verdicts in it.`;
  const data: unknown = tryJson(normalized(source));
  if (data === undefined) throw refuse('is not valid JSON', mend);
  const { v, projects } = isRecord(data) ? data : { v: undefined, projects: undefined };
  if (typeof v === 'number' && v > FORMAT) throw refuse('was written by a later PAN', 'Update PAN.');
  if (v === FORMAT && Array.isArray(projects) && projects.every(isProject)) return projects;
  throw refuse('does not have the form of a catalog', mend);
}

export function readCatalog(env: Environment): Project[] {
  const source = readBytes(join(catalogFolder(env), FILE))?.toString();
  return source === undefined ? [] : parse(source, catalogFolder(env));
}

type Caller = Pick<OutsideContext, 'env' | 'dryRun'>;

/** `change` gets the catalog as it is under the lock, so slow work done beforehand undoes nobody's write. */
export function changeCatalog(
  { env, dryRun }: Caller,
  change: (projects: Project[]) => Project[],
): Project[] {
  if (dryRun) return change(readCatalog(env));
  const folder = catalogFolder(env);
  makeFolder(folder);
  return withLock(join(folder, 'lock'), () => {
    const before = readBytes(join(folder, FILE))?.toString();
    const projects = change(before === undefined ? [] : parse(before, folder));
    const after = `${JSON.stringify({ v: FORMAT, projects }, null, 1)}\n`;
    if (after === before) return projects;
    if (before) replaceFile(join(folder, PREVIOUS), before, { mode: 0o600 });
    replaceFile(join(folder, FILE), after, { mode: 0o600, flush: true });
    return projects;
  });
}

/** Changes some fields of some projects, by slug. */
export function amend(caller: Caller, changes: ReadonlyMap<string, Partial<Project>>): void {
  if (changes.size > 0)
    changeCatalog(caller, (all) => all.map((each) => ({ ...each, ...changes.get(each.slug) })));
}

export const SCAN_FIRST = 'The catalog is empty. Fill it with "pan-tools projects scan <folder>".';

function notFound(projects: readonly Project[], typed: string): PanError {
  const near =
    closest(
      typed,
      projects.map(({ slug }) => slug),
    ) ?? resembling(projects, typed)[0]?.slug;
  return new PanError('project_not_found', `There is no project "${typed}".`, {
    remedy: near
      ? `Did you mean ${near}?`
      : projects.length > 0
        ? 'See "pan-tools projects list".'
        : SCAN_FIRST,
  });
}

/** For whatever writes or starts something, where a near match would act on the wrong project. */
export function bySlug(projects: readonly Project[], slug: string): Project {
  const project = projects.find((each) => each.slug === slug.normalize('NFC'));
  if (!project) throw notFound(projects, slug);
  return project;
}

const plain = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

function resembling(projects: readonly Project[], typed: string): Project[] {
  const word = plain(typed);
  const names = ({ slug, stack }: Project): string[] => [slug, stack.name ?? slug].map(plain);
  const tests: ((project: Project) => boolean)[] = [
    ({ slug }) => slug === typed,
    ({ slug }) => plain(slug) === word,
    (project) => names(project).includes(word),
    (project) => names(project).some((name) => name.includes(word)),
  ];
  return tests.map((test) => projects.filter(test)).find(({ length }) => length > 0) ?? [];
}

/** By slug, then by name, then by a part of either, whatever the accents and letter case. */
export function byName(projects: readonly Project[], typed: string): Project {
  const matches = resembling(projects, typed);
  if (!matches[0]) throw notFound(projects, typed);
  if (matches.length === 1) return matches[0];
  const candidates = matches.map(({ slug }) => slug);
  throw new PanError('project_ambiguous', `"${typed}" could be ${candidates.join(', ')}.`, {
    remedy: 'Give one of those names.',
    data: { candidates },
  });
}

export function requireFolder(project: Project): Project {
  if (exists(project.path)) return project;
  throw new PanError('project_missing', `${project.path} is gone.`, {
    remedy: `Scan the folder that it moved to, or run "pan-tools projects forget ${project.slug}".`,
  });
}
