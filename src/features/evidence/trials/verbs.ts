// Checks that run the user's commands in a throwaway copy of the project.
import { PanError } from '../../../error';
import { readConfig, setting } from '../../../planning/config';
import { phaseFilePath, requirePhase } from '../../../planning/phases';
import { isRepository } from '../../../platform/git';
import { jsonFileText } from '../../../text/data';
import { integer, optional, phaseId, withDefault } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { runSettings } from '../testing/run-suites';
import { DEFAULT_SAMPLE, noMutation, tryMutants } from './mutation';
import { checkRed, type RedCheck } from './red';
import { runTaskChecks } from './task-checks';

const MUTATION_VERSION = 1;
const PREVIEW = 'a preview runs no tests';

const red = defineVerb({
  name: 'verify red',
  summary:
    "Run a phase's new tests without its code, in a throwaway copy: each file must fail there and pass now",
  effect: 'external',
  args: { phase: phaseId('The phase') },
  examples: ['verify red 2'],
  async orchestrate({ phase: id }, context): Promise<RedCheck> {
    const phase = requirePhase(context.tree, id);
    if (context.dryRun) return { checked: false, ok: true, base: null, files: [], reason: PREVIEW };
    return checkRed(context, phase, runSettings(readConfig(context.tree)));
  },
  raw: ({ checked, ok }) => (checked ? (ok ? 'caught' : 'not_caught') : 'not_checked'),
  passes: ({ ok }) => ok,
  alwaysGates: true,
});

const mutate = defineVerb({
  name: 'verify mutate',
  summary:
    "Put small faults into a phase's changed lines, in a throwaway copy, and count those that the tests catch",
  effect: 'external',
  flags: {
    phase: phaseId('The phase'),
    max: withDefault(integer('The most faults to try; each costs a run of the tests', 1), DEFAULT_SAMPLE.max),
    seed: withDefault(integer('Chooses which faults are tried'), DEFAULT_SAMPLE.seed),
    timeout: optional(
      integer("Seconds for each fault's run; by default four times an unchanged run, and at least 10", 1),
    ),
  },
  examples: ['verify mutate --phase 2 --max 10'],
  async orchestrate({ phase: id, ...trial }, context) {
    const phase = requirePhase(context.tree, id);
    const [mode, floor] = [
      setting(context.tree, 'workflow.mutation_gate'),
      setting(context.tree, 'workflow.mutation_floor'),
    ];
    const skipped = mode === 'off' ? 'workflow.mutation_gate is off' : context.dryRun && PREVIEW;
    const mutation = skipped ? noMutation(skipped) : await tryMutants(context, phase, trial);
    const answer = {
      phase: phase.padded,
      mode,
      floor,
      seed: trial.seed,
      ok: mode !== 'gate' || (mutation.score ?? floor) >= floor,
      ...mutation,
    };
    const content = jsonFileText({ v: MUTATION_VERSION, ...answer });
    if (mutation.checked)
      context.transact((tree) => tree.files.write(phaseFilePath(tree, phase, 'mutation', 'json'), content));
    return answer;
  },
  raw: ({ checked, killed, survived }) => (checked ? `${killed}/${killed + survived} killed` : 'not_checked'),
  passes: ({ ok }) => ok,
  alwaysGates: true,
});

const gates = defineVerb({
  name: 'verify gates',
  summary:
    "Run each task's verify command before its work, in a throwaway copy, and flag those that already pass",
  effect: 'external',
  args: { phase: phaseId('The phase') },
  flags: { timeout: withDefault(integer('Seconds for each command', 1), 120) },
  examples: ['verify gates 2'],
  async orchestrate({ phase: id, timeout }, context) {
    const phase = requirePhase(context.tree, id);
    if (!isRepository(context.project))
      throw new PanError('not_a_git_repo', 'The commands run in a copy, which takes git.', {
        remedy: 'Run "git init" first.',
      });
    const tasks = context.dryRun ? [] : await runTaskChecks(context, phase, timeout);
    const errors = tasks.flatMap(({ plan, task, command, result }) =>
      result === 'already_passes'
        ? `Plan ${plan}, task ${task}: "${command}" passes before the work is done. Name a test that only this task makes pass.`
        : [],
    );
    return {
      phase: phase.padded,
      checked: tasks.some(({ command }) => command),
      ok: errors.length === 0,
      errors,
      tasks,
    };
  },
  raw: ({ ok }) => (ok ? 'valid' : 'invalid'),
  passes: ({ ok }) => ok,
});

export const trialVerbs = [red, mutate, gates];
