// A person at a terminal, for tests that have none: the answers go where the typed lines would.
import { readNotes } from '../../src/features/knowledge/notes/ledger';
import { reviewProposals, reviewWithdrawal } from '../../src/features/knowledge/notes/review';
import { resolveRoot } from '../../src/planning/root';
import { invoke } from '../../src/verb/invoke';
import { defineVerb } from '../../src/verb/verb';

async function asPerson({ dir, env }, answer, review) {
  const shown: string[] = [];
  const ask = async (question) => (shown.push(question), typeof answer === 'function' ? answer() : answer);
  const verb = defineVerb({
    name: 'review',
    summary: '',
    effect: 'external',
    examples: [],
    orchestrate: (_, context) => review({ ...context, ask }),
  });
  const { result } = await invoke(
    { verb, input: {}, root: resolveRoot({ dir, env }), dryRun: false, label: 'review' },
    { dir, env, notify() {}, showProgress() {}, readInput: () => '', allVerbs: () => [] },
  );
  return { result, shown: shown.join('') };
}

export const approve = (place, ids: string[], answer: unknown = 'approve') =>
  asPerson(place, answer, (reviewer) => reviewProposals(reviewer, ids));

export const withdraw = (place, id: string, answer = 'withdraw') =>
  asPerson(place, answer, (reviewer) =>
    reviewWithdrawal(
      reviewer,
      readNotes(reviewer.tree, place.env).notes.find((note) => note.id === id),
    ),
  );

export async function propose(project, text: string, ...flags: string[]) {
  return (await project.run(['notes', 'propose', text, ...flags])).id;
}

export async function approved(project, text: string, ...flags: string[]) {
  const id = await propose(project, text, ...flags);
  await approve(project, [id]);
  return id;
}
