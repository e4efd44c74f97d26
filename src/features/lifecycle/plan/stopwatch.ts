// Times a plan from its executor's brief to its close. A model cannot tell how long it took.
import { nowMs } from '../../../platform/clock';
import { fileFacts, ifTheDiskAllows, makeFolder, removeFile, writeFile } from '../../../platform/files';
import { preparePrivateFolder, privatePath, type Store } from '../../../store/store';

export function startStopwatch(store: Store, planId: string): void {
  // A brief must still print where the disk cannot be written.
  ifTheDiskAllows(() => {
    preparePrivateFolder(store);
    makeFolder(privatePath(store, 'started'));
    writeFile(privatePath(store, 'started', planId), 'started\n');
  });
}

export function readStopwatch(store: Store, planId: string): string | undefined {
  const started = fileFacts(privatePath(store, 'started', planId))?.modifiedMs;
  return started === undefined ? undefined : `${Math.max(1, Math.round((nowMs() - started) / 60_000))}min`;
}

export function clearStopwatch(store: Store, planId: string): void {
  ifTheDiskAllows(() => removeFile(privatePath(store, 'started', planId)));
}
