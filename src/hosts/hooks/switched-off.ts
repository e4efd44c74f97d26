// Why a host would skip hooks that are registered and sound.
import { join } from 'node:path';
import { asList, asRecord, valueAt } from '../../text/data';
import type { HostId, Problem, Setup } from '../host';
import { ENGINE_FOLDER } from '../rendering';
import { stringAt } from './payload';

type Check = (setup: Setup, folder: string) => Problem | undefined;

const switchedOffBy =
  (key: readonly string[], value: boolean, ...files: string[]): Check =>
  (setup) =>
    [...files.map(setup.read), ...files.map(setup.readGlobal)]
      .map((settings) => valueAt(settings, key))
      .find((found) => found !== undefined) === value
      ? {
          message: `${key.join('.')} is ${value}, so none of PAN's hooks run.`,
          fix: 'Remove that setting if you want them.',
        }
      : undefined;

/** Codex keeps its trust in each handler under the handler's file, event and position. */
const untrustedByCodex: Check = (setup, folder) => {
  const trusted = asRecord(valueAt(setup.readGlobal('config.toml'), ['hooks', 'state']));
  const keys = Object.entries(asRecord(valueAt(setup.read('hooks.json'), ['hooks']))).flatMap(
    ([event, groups]) =>
      asList(groups).flatMap((group, groupIndex) =>
        asList(asRecord(group).hooks).flatMap((handler, index) =>
          stringAt(handler, 'command')?.includes(ENGINE_FOLDER)
            ? [
                join(folder, 'hooks.json'),
                event.replace(/\B[A-Z]/g, '_$&').toLowerCase(),
                groupIndex,
                index,
              ].join(':')
            : [],
        ),
      ),
  );
  const { length } = keys.filter((key) => !stringAt(trusted, key, 'trusted_hash'));
  return length === 0
    ? undefined
    : {
        message: `Codex skips ${length} of PAN's ${keys.length} hook handlers until you trust them.`,
        fix: 'Type /hooks in Codex.',
      };
};

const CHECKS: Partial<Record<HostId, Check>> = {
  claude: switchedOffBy(['disableAllHooks'], true, 'settings.local.json', 'settings.json'),
  codex: untrustedByCodex,
  gemini: switchedOffBy(['hooksConfig', 'enabled'], false, 'settings.json'),
  copilot: switchedOffBy(['disableAllHooks'], true, 'copilot/settings.json', 'settings.json'),
};

export function hookProblem(host: HostId, setup: Setup, folder: string): Problem | undefined {
  return CHECKS[host]?.(setup, folder);
}
