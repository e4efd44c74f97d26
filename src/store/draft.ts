import { join, posix } from 'node:path';
import { PanError } from '../error';
import {
  byName,
  decodeText,
  type Entry,
  fileFacts,
  MAX_FILE_BYTES,
  pathWithin,
  realPath,
} from '../platform/files';
import { ABSENT, type Change, FOLDER, type Image, imageAt, sameImage } from './image';
import { DiskView, type FileView } from './view';

/** Changes gathered in memory, over the disk. Reads see them at once; the disk does when they are applied. */
export class Draft implements FileView {
  private readonly disk: DiskView;
  private readonly changed = new Map<string, Change>();
  private readonly changedByFolder = new Map<string, Set<string>>();
  /** Grows with every change, so that what is worked out from the files can be cached. */
  revision = 0;

  constructor(readonly projectDir: string) {
    this.disk = new DiskView(projectDir);
  }

  text(path: string): string | undefined {
    const image = this.changed.get(this.behindLink(path))?.after;
    if (!image) return this.disk.text(path);
    return image.kind === 'file' ? decodeText(image.bytes, path) : undefined;
  }

  list(path: string): readonly Entry[] {
    const changedNames = this.changedByFolder.get(path);
    if (!changedNames) return this.disk.list(path);
    const present = [...changedNames].flatMap((name) => {
      const kind = this.kind(posix.join(path, name));
      return kind ? { name, kind } : [];
    });
    return [...this.disk.list(path).filter(({ name }) => !changedNames.has(name)), ...present].sort(byName);
  }

  kind(path: string): 'file' | 'folder' | undefined {
    const kind = this.changed.get(path)?.after.kind;
    if (!kind) return this.disk.kind(path);
    if (kind === 'absent') return undefined;
    return kind === 'folder' ? 'folder' : 'file';
  }

  /** Creates or replaces a file, and the folders above it. A link is written through, not replaced. */
  write(path: string, text: string): void {
    const target = this.behindLink(path);
    const current = this.image(target);
    const bytes = Buffer.from(text);
    if (current.kind === 'folder') throw inTheWay(path);
    if (bytes.length > MAX_FILE_BYTES) {
      throw new PanError('file_too_large', `${path} would grow past the limit of 32 MB.`, {
        remedy: 'Move its older parts to another file.',
      });
    }
    this.makeFolder(posix.dirname(target));
    this.set(
      target,
      { kind: 'file', bytes, mode: current.kind === 'file' ? current.mode : undefined },
      current,
    );
  }

  makeFolder(path: string): void {
    const kind = this.kind(path);
    // The draft's own folder may be missing; taking the lock makes it.
    if (kind === 'folder' || path === '.') return;
    if (kind) throw inTheWay(path);
    this.makeFolder(posix.dirname(path));
    this.set(path, FOLDER);
  }

  /** Removes a file, or a folder with all that is in it. */
  remove(path: string): void {
    if (this.image(path).kind === 'folder')
      for (const { name } of this.list(path)) this.remove(`${path}/${name}`);
    this.set(path, ABSENT);
  }

  /** Removes a file whose bytes pass `test`, with one reading of it. Says whether it did. */
  removeIf(path: string, test: (bytes: Buffer) => boolean): boolean {
    const image = this.image(path);
    const passes = image.kind === 'file' && test(image.bytes);
    if (passes) this.set(path, ABSENT, image);
    return passes;
  }

  /** Moves a file or a folder. Nothing may be at `to`. */
  move(from: string, to: string): void {
    if (from === to) return;
    // The listing is asked because on some disks STATE.md also answers to state.md.
    const isListed = (): boolean =>
      this.list(posix.dirname(to)).some(({ name }) => name === posix.basename(to));
    if (this.image(to).kind !== 'absent' && isListed()) throw inTheWay(to);
    const image = this.image(from);
    this.makeFolder(posix.dirname(to));
    this.set(to, image, ABSENT);
    if (image.kind === 'folder')
      for (const { name } of this.list(from)) this.move(`${from}/${name}`, `${to}/${name}`);
    this.set(from, ABSENT);
  }

  changes(): Change[] {
    return [...this.changed.values()].filter(({ before, after }) => !sameImage(before, after));
  }

  /** Whether someone who ignores the lock has changed what this draft was made from. */
  isOutdated(): boolean {
    const changes = this.changes();
    // Staging has made the new folders by now, and a name that is being vacated may answer for its other case.
    const newFolders = new Set(
      changes.filter(({ after }) => after.kind === 'folder').map(({ path }) => path),
    );
    const vacated = new Set(
      changes.filter(({ after }) => after.kind === 'absent').map(({ path }) => path.toLowerCase()),
    );
    const differs = ({ path, before }: Change): boolean =>
      !newFolders.has(path) &&
      !(before.kind === 'absent' && vacated.has(path.toLowerCase())) &&
      !sameImage(before, imageAt(join(this.projectDir, path)));
    return this.disk.isOutdated(newFolders) || changes.some(differs);
  }

  private image(path: string): Image {
    return this.changed.get(path)?.after ?? imageAt(join(this.projectDir, path));
  }

  private set(path: string, after: Image, onDisk?: Image): void {
    const before = this.changed.get(path)?.before ?? onDisk ?? this.image(path);
    this.changed.set(path, { path, before, after });
    const folder = posix.dirname(path);
    this.changedByFolder.set(
      folder,
      (this.changedByFolder.get(folder) ?? new Set<string>()).add(posix.basename(path)),
    );
    this.revision++;
  }

  private behindLink(path: string): string {
    const full = join(this.projectDir, path);
    if (this.changed.has(path) || fileFacts(full, false)?.kind !== 'link') return path;
    const target = pathWithin(realPath(this.projectDir), realPath(full));
    if (target !== undefined) return target;
    throw new PanError('outside_project', `${path} is a link to a file outside the project.`, {
      remedy: 'Replace the link with the file itself.',
    });
  }
}

function inTheWay(path: string): PanError {
  return new PanError('path_in_the_way', `Something else is already at ${path}.`, {
    remedy: 'Move it away and try again.',
  });
}
