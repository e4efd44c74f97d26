import { posix } from 'node:path';
import { type Entry, fileFacts, listFolder, readText } from '../platform/files';

/** The project's files, by project-relative path with forward slashes. It has no way to write. */
export interface FileView {
  /** Undefined if there is no such file. */
  text(path: string): string | undefined;
  /** Sorted by name. A link is listed as what it points to. */
  list(path: string): readonly Entry[];
  kind(path: string): 'file' | 'folder' | undefined;
}

/** Reads each file once, so that everything a verb sees agrees. */
export class DiskView implements FileView {
  private readonly texts = new Map<string, string | undefined>();
  private readonly listings = new Map<string, readonly Entry[]>();

  constructor(readonly projectDir: string) {}

  text(path: string): string | undefined {
    if (!this.texts.has(path)) this.texts.set(path, readText(this.onDisk(path), path));
    return this.texts.get(path);
  }

  list(path: string): readonly Entry[] {
    let entries = this.listings.get(path);
    if (!entries) {
      entries = listFolder(this.onDisk(path)).map((entry) =>
        entry.kind === 'link' ? { ...entry, kind: this.kind(`${path}/${entry.name}`) ?? 'file' } : entry,
      );
      this.listings.set(path, entries);
    }
    return entries;
  }

  kind(path: string): 'file' | 'folder' | undefined {
    const facts = fileFacts(this.onDisk(path));
    return facts && (facts.kind === 'folder' ? 'folder' : 'file');
  }

  /** Joining without normalising: every system takes forward slashes, and a large tree has thousands of paths. */
  private onDisk(path: string): string {
    return `${this.projectDir}/${path}`;
  }

  /** Whether the disk has changed under anything that was read, apart from the paths `expected` to appear. */
  isOutdated(expected: ReadonlySet<string>): boolean {
    const fresh = new DiskView(this.projectDir);
    // Dot-files are editors' swap files and our own lock, which come and go without meaning anything.
    const names = (path: string, entries: readonly Entry[]): string =>
      entries
        .flatMap(({ name }) => (name.startsWith('.') || expected.has(posix.join(path, name)) ? [] : name))
        .join('/');
    const differs = (path: string): boolean => {
      const [before, now] = [this.list(path), listFolder(this.onDisk(path))];
      const isSame =
        before.length === now.length && before.every(({ name }, index) => name === now[index]?.name);
      return !isSame && names(path, before) !== names(path, now);
    };
    return (
      [...this.texts].some(([path, text]) => fresh.text(path) !== text) ||
      [...this.listings.keys()].some(differs)
    );
  }
}
