// What an id names: a file, and perhaps a section of it.
import { join, posix } from 'node:path';
import type { Place } from '../../../platform/environment';
import {
  fileFacts,
  MAX_FILE_BYTES,
  NAMES_NO_FILE,
  pathWithin,
  realPath,
  tolerating,
} from '../../../platform/files';
import { groupBy } from '../../../text/groups';
import { type LineRange, type Markdown, scanMarkdown } from '../../../text/markdown';
import { slugify } from '../../../text/slug';
import { closest } from '../../../text/suggest';
import { workingText } from '../changes/texts';
import { isMarkdown } from './files';

export interface Target {
  readonly path: string;
  /** As written, without the `#`. */
  readonly section: string | undefined;
}

interface Heading extends LineRange {
  readonly title: string;
}

const ADR_NAME = /(?:^|\/)adr[-_]?(\d+)(?!\d)[^/]*$|(?:^|\/)(?:adrs?|decisions)\/(\d+)(?!\d)[^/]*$/i;
const UNDERLINE = /^ {0,3}(?:=+|-{2,})\s*$/;

/** Sites disagree on what a slug does with punctuation, so only letters and digits are compared. */
const sectionKey = (text: string): string =>
  text
    .normalize('NFC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** Each range starts at the heading's own line. */
function headingsOf({ sections, lines, kinds }: Markdown): Heading[] {
  const marked = sections.map(({ title, heading, to }) => ({ title, from: heading.index, to }));
  const underlined = lines
    .filter(({ index }) => kinds[index] === 'prose' && UNDERLINE.test(lines[index + 1]?.text ?? ''))
    .map(({ text, index }, place, all) => ({
      title: text,
      from: index,
      to: all[place + 1]?.index ?? lines.length,
    }));
  return [...marked, ...underlined];
}

function keyedHeadings(document: Markdown): Map<string, Heading> {
  const keyed = new Map<string, Heading>();
  const repeats = new Map<string, number>();
  for (const heading of headingsOf(document)) {
    const ownId = /\{#([^{}]+)\}$/.exec(heading.title);
    const title = heading.title.slice(0, ownId?.index).replace(/\]\([^()]*\)/g, '');
    const key = sectionKey(title);
    const repeat = repeats.get(key) ?? 0;
    repeats.set(key, repeat + 1);
    for (const name of [`${key}${repeat || ''}`, ...(ownId ? [sectionKey(ownId[1] ?? '')] : [])])
      if (!keyed.has(name)) keyed.set(name, { ...heading, title });
  }
  return keyed;
}

function remembered<T>(known: Map<string, T>, key: string, find: () => T): T {
  if (!known.has(key)) known.set(key, find());
  return known.get(key) as T;
}

export class Targets {
  private readonly realDir: string;
  private readonly decisions = new Map<number, string>();
  private readonly byName: Map<string, string[]>;
  private readonly present = new Map<string, boolean>();
  private readonly headings = new Map<string, Map<string, Heading>>();

  constructor(
    private readonly project: Place,
    files: readonly string[],
  ) {
    this.realDir = realPath(project.dir);
    const documents = [...new Set(files)].filter(isMarkdown);
    this.byName = groupBy(documents, (path) => posix.basename(path).toLowerCase());
    for (const path of [...documents.filter((file) => file.startsWith('docs/decisions/')), ...documents]) {
      const [, named, numbered] = ADR_NAME.exec(path) ?? [];
      const number = Number(named ?? numbered);
      if (!Number.isNaN(number) && !this.decisions.has(number) && this.isFile(path))
        this.decisions.set(number, path);
    }
  }

  /** A path counts from the project's root, or else from the file that holds the id. */
  resolve(id: string, source: string): Target | undefined {
    const [, written = '', section] = /^([^#]*)(?:#(.+))?/.exec(id) ?? [];
    const name = written.trim().replaceAll('\\', '/');
    const number = /^ADR-(\d+)$/i.exec(name)?.[1];
    const path = number ? this.decisions.get(Number(number)) : this.fileNamed(name, source);
    return path === undefined ? undefined : { path, section };
  }

  /** Where a document of the same name is, for an id that leads nowhere. */
  namesake(id: string): string | undefined {
    const [only, another] = this.byName.get(posix.basename(id.replace(/#.*/, '')).toLowerCase()) ?? [];
    return another === undefined && only !== undefined && this.isFile(only) ? only : undefined;
  }

  read(path: string): Markdown {
    return scanMarkdown(workingText(this.project, path, MAX_FILE_BYTES) ?? '');
  }

  heading(path: string, section: string): Heading | undefined {
    return this.headingsIn(path).get(sectionKey(section));
  }

  closestSection(path: string, section: string): string | undefined {
    return closest(
      slugify(section),
      [...this.headingsIn(path).values()].map(({ title }) => slugify(title)),
    );
  }

  private fileNamed(name: string, source: string): string | undefined {
    if (!name) return this.isFile(source) ? source : undefined;
    const folders = name.startsWith('./') ? [posix.dirname(source), '.'] : ['.', posix.dirname(source)];
    for (const folder of folders) {
      const path = posix.join(folder, name);
      const found = [path, `${path}.md`].find((candidate) => this.isFile(candidate));
      if (found) return found;
    }
    return undefined;
  }

  private headingsIn(path: string): Map<string, Heading> {
    return remembered(this.headings, path, () => keyedHeadings(this.read(path)));
  }

  private isFile(path: string): boolean {
    const { dir } = this.project;
    const isInside = (): boolean =>
      fileFacts(join(dir, path))?.kind === 'file' &&
      pathWithin(this.realDir, realPath(join(dir, path))) !== undefined;
    return remembered(
      this.present,
      path,
      () => tolerating([...NAMES_NO_FILE, 'ELOOP', 'EACCES'], isInside) ?? false,
    );
  }
}
