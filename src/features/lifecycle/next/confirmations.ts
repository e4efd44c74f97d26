// The questions that the user has asked to be asked, through `mode` and `gates.*`.
import type { Phase } from '../../../planning/phases';
import { type PhasePlan, readPhasePlans } from '../../../planning/plan';
import { readRemarks, readSummary } from '../../../planning/summary';
import type { Tree } from '../../../planning/tree';
import { fileFacts, makeFolder, writeFile } from '../../../platform/files';
import { sha256 } from '../../../platform/hash';
import { preparePrivateFolder, privatePath, type Store } from '../../../store/store';
import type { ReadContext } from '../../../verb/context';
import { nextWave } from '../plan/order';
import { headline } from '../plan/submit';
import { goalLine } from '../roadmap/slice';
import { type Gate, isGateOn } from './gates';
import { engineCall, type Step } from './move';

/** An answer is kept under a digest of its question, so whatever changes the question has it asked again. */
const tokenOf = (question: string): string => sha256(question).slice(0, 10);

export function recordConfirmation(store: Store, token: string): void {
  preparePrivateFolder(store);
  makeFolder(privatePath(store, 'confirmed'));
  writeFile(privatePath(store, 'confirmed', token), 'yes\n');
}

type Questions = Partial<Record<Gate, () => string[]>>;

function confirmStep(context: ReadContext, questions: Questions): Step | undefined {
  const open = Object.entries(questions)
    .flatMap(([gate, list]) => (isGateOn(context, gate as Gate) ? list() : []))
    .filter((question) => !fileFacts(privatePath(context.store, 'confirmed', tokenOf(question))));
  if (open.length === 0) return undefined;
  const confirm = engineCall(context, `confirm ${open.map(tokenOf).join(' ')}`);
  return {
    name: 'confirm',
    ask: open.join('\n\n'),
    after: `If they agree, run \`${confirm}\`. If not, stop.`,
  };
}

const planLine = (plan: PhasePlan): string => `- ${plan.id} (wave ${plan.wave}): ${headline(plan)}`;

/** Before plans are built, and before the built ones go to review. */
export function confirmWork(context: ReadContext, phase: Phase): Step | undefined {
  const { tree } = context;
  const plans = (): PhasePlan[] => readPhasePlans(tree, phase);
  const done = (): PhasePlan[] => plans().filter(({ summaryPath }) => summaryPath);
  const wave = (): PhasePlan[] => nextWave(phase, plans(), Infinity);
  return confirmStep(context, {
    'gates.confirm_breakdown': () =>
      done().length > 0
        ? []
        : [`Is this the right division of phase ${phase.number}?\n${plans().map(planLine).join('\n')}`],
    'gates.issues_review': () => done().flatMap((plan) => issuesOf(tree, plan)),
    'gates.execute_next_plan': () =>
      done().length > 0
        ? wave().map((plan) => `The earlier plans are done. Go on with this one?\n${planLine(plan)}`)
        : [],
    'gates.confirm_plan': () =>
      wave().map((plan) =>
        [
          `Build plan ${plan.id} (${plan.path})?`,
          ...plan.tasks.map(({ name, number }) => `- ${name ?? `Task ${number}`}`),
        ].join('\n'),
      ),
  });
}

function issuesOf(tree: Tree, { id, summaryPath = '' }: PhasePlan): string[] {
  const lines = readRemarks(readSummary(tree, summaryPath)).map(({ kind, text }) => `- ${kind}: ${text}`);
  return lines.length > 0 ? [`Plan ${id} left these. Go on regardless?\n${lines.join('\n')}`] : [];
}

export function confirmTransition(context: ReadContext, next: Phase): Step | undefined {
  return confirmStep(context, {
    'gates.confirm_transition': () => [`Go on to the next phase?\n${goalLine(context.tree, next)}`],
  });
}
