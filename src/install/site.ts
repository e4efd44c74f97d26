// Where an install goes: a project or the user's home, and each host's folder there.
import { dirname, join, parse, posix, relative, resolve } from 'node:path';
import { UsageError } from '../error';
import { TARGETS } from '../hosts/all';
import type { Scope, Target } from '../hosts/host';
import { sharedSkills } from '../hosts/shared-skills';
import { homeDir, type Place } from '../platform/environment';
import { fileFacts, forwardSlashes, pathWithin, readBytes } from '../platform/files';
import type { Draft } from '../store/draft';

export interface Site {
  readonly scope: Scope;
  /** In a local install, `dir` is the project. */
  readonly place: Place;
  /** A folder that the user named for one host. */
  readonly override?: { readonly target: Target; readonly dir: string };
}

export function dirOf({ scope, place, override }: Site, target: Target): string {
  if (override?.target === target) return override.dir;
  return resolve(place.dir, scope === 'local' ? target.localFolder : target.globalFolder(place.env));
}

/**
 * The folder that a transaction may write in, and the one that holds its journal. A project may be a stranger's
 * clone, so nothing outside it is written. A home folder's links, such as those to dotfiles, are followed.
 */
export function boundsOf(site: Site, targets: readonly Target[]): { root: string; base: string } {
  if (site.scope === 'local') return { root: site.place.dir, base: site.place.dir };
  const home = resolve(homeDir(site.place.env));
  const dirs = targets.map((target) => dirOf(site, target));
  const [first = home] = dirs;
  const base = pathWithin(home, first) === undefined ? dirname(first) : home;
  const { root } = parse(base);
  if (dirs.every((dir) => parse(dir).root === root)) return { root, base };
  throw new UsageError("These hosts' folders are on different drives.", 'Install one host at a time.');
}

/** One host's folder in a draft. Paths start at the folder, have forward slashes, and may lead up out of it. */
export class HostFolder {
  readonly dir: string;
  private readonly prefix: string;

  constructor(
    readonly site: Site,
    readonly target: Target,
    private readonly draft: Draft,
  ) {
    this.dir = dirOf(site, target);
    this.prefix = forwardSlashes(relative(draft.projectDir, this.dir));
  }

  /** The folders of the other hosts at this site. */
  others(): HostFolder[] {
    return TARGETS.filter((target) => target !== this.target)
      .map((target) => new HostFolder(this.site, target, this.draft))
      .filter(({ dir }) => dir !== this.dir && parse(dir).root === parse(this.dir).root);
  }

  shared(): HostFolder {
    return new HostFolder(this.site, sharedSkills, this.draft);
  }

  absolute(path: string): string {
    return join(this.dir, path);
  }

  /** As a message should name it. */
  shown(path: string): string {
    return this.site.scope === 'local' ? this.inDraft(path) : this.absolute(path);
  }

  text(path: string): string | undefined {
    return this.draft.text(this.inDraft(path));
  }

  /** From the disk, and with no complaint about bytes that are no text, since damage may be that. */
  roughText(path: string): string | undefined {
    return this.kind(path) === 'file' ? readBytes(this.absolute(path))?.toString() : undefined;
  }

  kind(path: string): 'file' | 'folder' | undefined {
    return this.draft.kind(this.inDraft(path));
  }

  names(path: string): string[] {
    return this.draft.list(this.inDraft(path)).map(({ name }) => name);
  }

  isLink(path: string): boolean {
    return fileFacts(this.absolute(path), false)?.kind === 'link';
  }

  write(path: string, text: string): void {
    this.draft.write(this.inDraft(path), text);
  }

  remove(path: string): void {
    this.draft.remove(this.inDraft(path));
  }

  move(from: string, to: string): void {
    this.draft.move(this.inDraft(from), this.inDraft(to));
  }

  removeIf(path: string, test: (bytes: Buffer) => boolean): boolean {
    return this.draft.removeIf(this.inDraft(path), test);
  }

  /** The folders above `path`, nearest first, up to the project or the home folder. */
  foldersAbove(path: string): string[] {
    const { scope, place } = this.site;
    const top = scope === 'local' ? place.dir : resolve(homeDir(place.env));
    const folders: string[] = [];
    for (let dir = dirname(this.absolute(path)); ; dir = dirname(dir)) {
      if (dir === top || (pathWithin(top, dir) ?? pathWithin(this.dir, dir)) === undefined) return folders;
      folders.push(forwardSlashes(relative(this.dir, dir)) || '.');
    }
  }

  private inDraft(path: string): string {
    return posix.join(this.prefix, path);
  }
}
