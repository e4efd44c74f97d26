import { orDamage, PanError } from '../../../error';
import { readConfig } from '../../../planning/config';
import { type ConfigProblem, configProblems } from '../../../planning/config-problems';
import { hasConflictMarker } from '../../../planning/document';
import type { Tree } from '../../../planning/tree';
import { someOf } from '../../../text/wording';
import { asDamage } from './damage';
import { isPhaseless } from './document-checks';
import type { Finding } from './finding';

const UNKNOWN_SHOWN = 12;

export function corruptConfig(tree: Tree): Finding[] {
  const config = orDamage(() => readConfig(tree));
  if (!(config instanceof PanError) || config.code !== 'config_invalid') return [];
  // Choosing a side of a conflict is for a person, and the markers are reported as that.
  if (hasConflictMarker(tree.files.text(tree.path('config.json')))) return [];
  return [{ ...asDamage(config), remedy: 'Mend that line, or the one before it.', repair: 'mend-config' }];
}

export function missingConfig(tree: Tree): Finding[] {
  const path = tree.path('config.json');
  if (tree.files.kind(path) || isPhaseless(tree)) return [];
  return [
    {
      path,
      problem: 'There is no such file, so every setting has its default.',
      remedy: 'Run "pan-tools config-ensure-section".',
      repair: 'create-config',
    },
  ];
}

function problemsOf(tree: Tree): ConfigProblem[] {
  return configProblems(readConfig(tree));
}

function wrongValues(tree: Tree, isWanted: (key: string) => boolean): Finding[] {
  return tree
    .cached(problemsOf)
    .filter(({ kind, key }) => kind === 'wrong_type' && isWanted(key))
    .map(({ key, message }) => ({
      path: readConfig(tree).path,
      problem: message,
      remedy: `Until you run "pan-tools config-set ${key} <value>", the default applies.`,
    }));
}

export function badProfile(tree: Tree): Finding[] {
  return wrongValues(tree, (key) => key === 'model_profile');
}

export function badSettings(tree: Tree): Finding[] {
  return wrongValues(tree, (key) => key !== 'model_profile');
}

/** One note for them all, since a config from another tool has dozens. */
export function unknownSettings(tree: Tree): Finding[] {
  const unknown = tree.cached(problemsOf).filter(({ kind }) => kind === 'unknown');
  const [first, second] = unknown;
  if (!first) return [];
  const keys = unknown.map(({ key }) => key);
  return [
    {
      path: readConfig(tree).path,
      problem: second ? `These are not settings of PAN: ${someOf(keys, UNKNOWN_SHOWN)}.` : first.message,
      remedy: 'Mend the spelling, remove the key, or start it with "x-" if it is your own.',
    },
  ];
}
