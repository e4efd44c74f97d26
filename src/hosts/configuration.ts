// Reads a host's own settings.
import { join } from 'node:path';
import type { Place } from '../platform/environment';
import { readBytes, tolerating } from '../platform/files';
import { asText, type Data, valueAt } from '../text/data';
import { tryParse } from '../text/settings-syntax';
import { TARGETS } from './all';
import type { Target, TargetId, Tier } from './host';
import { servedHost } from './served';

/** Undefined if the file is absent, out of a sandbox's reach, or does not parse. */
export function readSettings(path: string): Data | undefined {
  const text = tolerating(['EACCES', 'EPERM', 'EISDIR'], () => readBytes(path))?.toString();
  return text === undefined ? undefined : tryParse(path, text);
}

/** The value that prevails in the project's settings and then the user's. */
export function configured(target: Target, place: Place, key: readonly string[]): Data | undefined {
  return [join(place.dir, target.localFolder), target.globalFolder(place.env)]
    .flatMap((folder) => target.settingsFiles.map((file) => valueAt(readSettings(join(folder, file)), key)))
    .find((value) => value !== undefined);
}

export function cheaperModel(
  id: TargetId,
  tier: Exclude<Tier, 'reasoning'>,
  place: Place,
): string | undefined {
  const target = TARGETS.find((candidate) => candidate.id === id);
  return target?.model(tier, (...key) => configured(target, place, key), place.env);
}

/** The model that a host's settings name, if they name one. */
export function configuredModel(target: Target, place: Place): string | undefined {
  return target.modelKey && asText(configured(target, place, target.modelKey));
}

export function sessionModel(place: Place): string | undefined {
  const target = TARGETS.find(({ id }) => id === servedHost()?.host);
  return target && configuredModel(target, place);
}
