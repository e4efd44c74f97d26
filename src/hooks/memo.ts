// What hooks remember of one conversation: small files in .planning/.pan/hooks/, kept for a week.
import { join } from 'node:path';
import type { HookEvent } from '../hosts/hooks/event';
import type { PlanningRoot } from '../planning/root';
import { DAY_MS, nowMs } from '../platform/clock';
import {
  appendText,
  createFile,
  exists,
  fileFacts,
  listFolder,
  makeFolder,
  pathWithin,
  readBytes,
  realPath,
  removeFile,
} from '../platform/files';
import { sha256 } from '../platform/hash';
import { preparePrivateFolder, privatePath } from '../store/store';

const KEPT_MS = 7 * DAY_MS;
const HELD = 'held';
const PLAIN_NAME = /^[\w-]{1,160}$/;

export class SessionMemo {
  private readonly folder: string;
  private readonly conversation: string;

  constructor(
    private readonly root: PlanningRoot,
    { session, agent }: HookEvent,
  ) {
    this.folder = privatePath(root, 'hooks');
    this.conversation = `${session}_${agent?.id ?? 'main'}`;
  }

  /** True for one caller only, however many ask at once. */
  isFirst(key: string): boolean {
    if (this.has(key)) return false;
    this.prepare();
    return createFile(this.pathOf(key));
  }

  has(key: string): boolean {
    return exists(this.pathOf(key));
  }

  forget(key: string): void {
    if (this.has(key)) removeFile(this.pathOf(key));
  }

  /** Keeps a note until the host can take one. */
  hold(note: string): void {
    this.prepare();
    appendText(this.pathOf(HELD), `${note}\n\n`);
  }

  release(): string | undefined {
    const notes = exists(this.pathOf(HELD)) ? readBytes(this.pathOf(HELD))?.toString().trim() : undefined;
    this.forget(HELD);
    return notes;
  }

  private pathOf(key: string): string {
    const name = `${this.conversation}_${key}`;
    return join(this.folder, PLAIN_NAME.test(name) ? name : sha256(name));
  }

  private prepare(): void {
    const tree = realPath(join(this.root.projectDir, this.root.treeDir));
    // A clone may hold links, and old files in this folder are deleted.
    if (pathWithin(tree, realPath(this.folder)) !== '.pan/hooks')
      throw new Error(`${this.folder} is a link.`);
    preparePrivateFolder(this.root);
    makeFolder(this.folder);
    for (const path of listFolder(this.folder).map(({ name }) => join(this.folder, name)))
      if (nowMs() - (fileFacts(path, false)?.modifiedMs ?? nowMs()) > KEPT_MS) removeFile(path);
  }
}
