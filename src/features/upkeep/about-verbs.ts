import { basename, dirname } from 'node:path';
import { engineDir, nodeRuntime } from '../../platform/environment';
import { panVersion } from '../../platform/version';
import { describeVerb, verbHelp, verbList } from '../../verb/help';
import { findVerb, groupOf, type VerbSource } from '../../verb/lookup';
import { many, optional, text, toggle } from '../../verb/params';
import { defineVerb, type Verb } from '../../verb/verb';

function verbsNamed(all: readonly Verb[], words: readonly string[]): readonly Verb[] {
  if (words.length === 0) return all;
  const source: VerbSource = { startingWith: () => [all], all: () => all };
  const group = groupOf(source, words);
  const exact = group.find(({ name }) => name === words.join(' '));
  if (exact) return [exact];
  return group.length > 0 ? group : [findVerb(source, words).verb];
}

const help = defineVerb({
  name: 'help',
  summary: 'List the verbs, or describe one',
  effect: 'read',
  tree: 'optional',
  args: { verb: optional(many(text('A verb, or the first word of a group of verbs'))) },
  examples: ['help', 'help phase complete', 'help --json'],
  printsText: true,
  run: ({ verb }, { allVerbs }) => ({ verbs: verbsNamed(allVerbs(), verb ?? []).map(describeVerb) }),
  raw: ({ verbs: [first, ...others] }) =>
    `${first && others.length === 0 ? verbHelp(first) : verbList(first ? [first, ...others] : [])}\n`,
});

type UpdateSource = typeof import('./doctor/update-source');
// oxlint-disable-next-line typescript/no-require-imports -- few calls ask
const updateSource = (): UpdateSource => require('./doctor/update-source') as UpdateSource;

const version = defineVerb({
  name: 'version',
  summary: "Print PAN's version and where this copy is",
  effect: 'read',
  tree: 'optional',
  flags: { check: toggle('Also ask the source that this copy was installed from for its version') },
  examples: ['version --raw', 'version --check'],
  run: ({ check }, { env }) => ({
    version: panVersion(),
    core: engineDir,
    install_dir: basename(engineDir) === 'pan-wizard-core' ? dirname(engineDir) : null,
    node: nodeRuntime().version,
    ...(check && updateSource().latestVersion(env)),
  }),
  raw: (result) => result.version,
});

export const verbs = [help, version];
