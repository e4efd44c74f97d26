// The runs that the engine itself made, kept in the tree's private folder. Losing them only costs time.
import {
  fileFacts,
  listFolder,
  readBytes,
  removeFile,
  replaceFile,
  tolerating,
} from '../../../platform/files';
import { sha256 } from '../../../platform/hash';
import { preparePrivateFolder, privatePath } from '../../../store/store';
import type { ReadContext } from '../../../verb/context';
import type { TestRun } from './run-suites';

const VERSION = 1;
const FOLDER = 'test-runs';
const KEPT = 8;

/** `baseline` records are kept apart, so that many later runs cannot push one out. */
export interface RunKey {
  readonly kind: 'run' | 'baseline';
  readonly parts: readonly (string | undefined)[];
}

function nameOf({ parts }: RunKey): string {
  return sha256(JSON.stringify([VERSION, ...parts])).slice(0, 24);
}

/** A record starts with a digest of its key and content, so one that was edited or copied is no record. */
export function recallRun({ store }: ReadContext, key: RunKey): TestRun | undefined {
  const name = nameOf(key);
  const [digest, json = ''] =
    readBytes(privatePath(store, FOLDER, key.kind, name))
      ?.toString()
      .split('\n') ?? [];
  return digest === sha256(name + json) ? (JSON.parse(json) as TestRun) : undefined;
}

export function rememberRun({ store, tree }: ReadContext, key: RunKey, run: TestRun): void {
  // Outside the sandbox the same run would show more.
  if (!tree.exists || run.report?.isByFile) return;
  const [name, json, folder] = [nameOf(key), JSON.stringify(run), privatePath(store, FOLDER, key.kind)];
  tolerating(['EROFS', 'EACCES', 'EPERM', 'ENOSPC'], () => {
    preparePrivateFolder(store);
    replaceFile(`${folder}/${name}`, `${sha256(name + json)}\n${json}`);
    const dated = listFolder(folder).map((entry) => {
      const path = `${folder}/${entry.name}`;
      return { path, written: fileFacts(path)?.modifiedMs ?? 0 };
    });
    for (const { path } of dated.sort((a, b) => b.written - a.written).slice(KEPT)) removeFile(path);
  });
}
