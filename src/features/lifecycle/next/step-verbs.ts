// The small verbs that steps of `next-action` hand out.
import { PanError } from '../../../error';
import { requirePhase } from '../../../planning/phases';
import { askGit, runGit } from '../../../platform/git';
import { many, oneWord, phaseId } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { branchOf } from './branching';
import { recordConfirmation } from './confirmations';

const token = oneWord('text', 'As the step gave them', 'a token from a step of next-action', (word) =>
  /^[\da-f]{10}$/.test(word) ? word : undefined,
);

const confirm = defineVerb({
  name: 'confirm',
  summary: 'Note that the user said yes to the questions of a "confirm" step, in this checkout',
  effect: 'write',
  args: { tokens: many(token) },
  examples: ['confirm 3f2a9c01be'],
  orchestrate({ tokens }, { store, dryRun }) {
    if (!dryRun) for (const one of tokens) recordConfirmation(store, one);
    return { confirmed: tokens };
  },
});

const branch = defineVerb({
  name: 'phase branch',
  summary: 'Switch to the branch that branching_strategy gives a phase, starting it here if it is new',
  effect: 'external',
  args: { phase: phaseId('The phase') },
  examples: ['phase branch 2'],
  orchestrate({ phase: id }, { tree, project, dryRun }) {
    const name = branchOf(tree, requirePhase(tree, id));
    if (!name) {
      throw new PanError('no_branching', 'This project builds on whichever branch is checked out.', {
        remedy: 'To change that, run "pan-tools config-set branching_strategy phase".',
      });
    }
    const created = !askGit(project, 'rev-parse', '--verify', '--quiet', `refs/heads/${name}`);
    if (dryRun) return { branch: name, created };
    const { status, stderr } = runGit(
      project,
      created ? ['switch', `--create=${name}`] : ['switch', '--', name],
    );
    if (status === 0) return { branch: name, created };
    throw new PanError('branch_failed', `Git could not switch to ${name}: ${stderr.trim()}`, {
      remedy:
        'Commit the changes that are in the way, or correct the branch template in config.json, and run this again.',
    });
  },
  raw: (result) => result.branch,
});

export const verbs = [confirm, branch];
