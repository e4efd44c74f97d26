// What a run, or a batch on its own, needs next. All of it follows from the files.
import { setting } from '../../../planning/config';
import { shellWord } from '../../../text/shell-words';
import { counted } from '../../../text/wording';
import type { ReadContext } from '../../../verb/context';
import { profileChoice } from '../../lifecycle/models/resolve';
import { nextMove } from '../../lifecycle/next/decide';
import { type AgentStart, engineCall, start, type Step } from '../../lifecycle/next/move';
import { procedureFor } from '../../lifecycle/session/verbs';
import { abortWords, isAborted } from '../abort';
import { type Batch, type BatchItem, isOpen, latestBatch } from './batch';
import { aimOf } from './categories';
import { batchOf, type Cycle, isActive, readRun, type Run, totalsOf } from './run';
import { phaseOf } from './settle';
import { hasFallenOff } from './stops';

interface FocusStep extends Step {
  readonly look_for?: string;
  readonly reflect?: string;
  readonly items?: readonly Pick<BatchItem, 'id' | 'title' | 'file' | 'tier'>[];
  /** The call that ends the step, once the work is done. */
  readonly close?: string;
}

export interface FocusMove {
  readonly reason: string;
  readonly step: FocusStep | null;
}

const MICRO_AT_ONCE = 3;

export function focusAgent(
  context: ReadContext,
  role: string,
  task: string,
  targets: readonly string[] = [],
): AgentStart {
  const call = engineCall(context, ['focus brief', role, ...targets.map(shellWord)].join(' '));
  return {
    ...start(context, role, task),
    prompt: `${task} Start with \`${call}\`, in place of your usual brief.`,
  };
}

export function reflectionOn(cycle: Cycle, batch: readonly BatchItem[]): string {
  const next = batch.slice(0, 5).map(({ title, points }) => `${title} (${counted(points, 'point')})`);
  return `Cycle ${cycle.cycle} finished ${counted(cycle.items_completed, 'item')} and failed ${cycle.items_failed}, for ${counted(cycle.points_used, 'point')}. Next come: ${next.join('; ')}. Would the user notice these, and is there reason to think that they will go better? If not, stop here.`;
}

/** Small items share a run of the tests. A phase has a procedure of its own. */
function itemsInHand([first, ...rest]: readonly BatchItem[]): BatchItem[] {
  const isSmall = (item: BatchItem): boolean => item.tier === 'MICRO' && item.source === first?.source;
  if (!first || !isSmall(first)) return first ? [first] : [];
  return [first, ...rest.filter(isSmall)].slice(0, MICRO_AT_ONCE);
}

function working(context: ReadContext, items: readonly BatchItem[]): FocusStep {
  const ids = items.map(({ id }) => id);
  const close = engineCall(context, `focus done ${ids.map(shellWord).join(' ')}`);
  const shown = items.map(({ id, title, file, tier }) => ({ id, title, file, tier }));
  const phase = items[0] && phaseOf(context.tree, items[0]);
  if (phase?.complete) return { name: 'close', run: [close] };
  if (phase) {
    const move = nextMove(context, phase.id, undefined);
    const procedure = procedureFor(context, move);
    const after = procedure
      ? `Follow what that prints for phase ${phase.number} alone, without --auto.`
      : `Skip it: ${move.reason}`;
    return { name: 'phase', items: shown, run: procedure ? [procedure] : [], after };
  }
  const isBloat = items[0]?.source === 'bloat';
  const agents = isBloat ? { agents: [focusAgent(context, 'distiller', 'Judge flagged code.', ids)] } : {};
  return { name: 'build', items: shown, ...agents, close };
}

function starting(context: ReadContext, { batch }: Batch, run: Run | undefined): FocusStep {
  const worthStudy = run?.parallel_research
    ? batch.filter(({ tier, source }) => tier !== 'MICRO' && source !== 'phase')
    : [];
  const agents = worthStudy
    .slice(0, setting(context.tree, 'parallelization.max_concurrent_agents'))
    .map(({ id }) => focusAgent(context, 'phase-researcher', 'Study one item of work.', [id]));
  const last = run?.cycles.at(-1);
  const isDoubtful =
    run && last && (last.items_failed > last.items_completed || hasFallenOff(run.cycles.slice(-2)));
  return {
    name: 'start',
    ...(isDoubtful &&
      profileChoice(context.tree, 'planner').tier === 'reasoning' && { reflect: reflectionOn(last, batch) }),
    ...(agents.length > 0 && { agents }),
    close: engineCall(context, 'focus exec --raw'),
  };
}

/** A phase has had its own judges. */
function judges(context: ReadContext, { batch }: Batch, run: Run | undefined, isDeep: boolean): AgentStart[] {
  const built = batch.filter(({ status, source }) => status === 'completed' && source !== 'phase');
  if (built.length === 0) return [];
  const changes = [
    ...new Map(
      built.map((item) => [item.commits, built.filter(({ commits }) => commits === item.commits)]),
    ).values(),
  ];
  const reviewed = run?.parallel_verify ? changes : isDeep ? [built] : [];
  const judge = (role: string, items: readonly BatchItem[]): AgentStart =>
    focusAgent(
      context,
      role,
      'Judge finished focus work.',
      items.map(({ id }) => id),
    );
  return [
    ...reviewed.map((items) => judge('reviewer', items)),
    ...(isDeep || run?.category === 'security' ? [judge('hardener', built)] : []),
  ];
}

function inBatch(context: ReadContext, batch: Batch, run: Run | undefined, deepReview: boolean): FocusMove {
  const open = batch.batch.filter(isOpen);
  const reason = `${run ? `Cycle ${batch.cycle}: ` : ''}${open.length} of ${counted(batch.batch.length, 'item')} to do.`;
  if (!batch.start) return { reason, step: starting(context, batch, run) };
  if (open.length > 0) return { reason, step: working(context, itemsInHand(open)) };
  const isDeep = deepReview || Boolean(run?.deep_review_enabled);
  const agents = judges(context, batch, run, isDeep);
  const update = run && engineCall(context, 'focus auto --update');
  if (agents.length === 0) return { reason, step: update ? { name: 'record', run: [update] } : null };
  const meta = focusAgent(context, 'meta-reviewer', 'Judge the reviews that follow.');
  const after =
    isDeep && `Then start ${meta.agent} with the prompt "${meta.prompt}" and, below it, their replies.`;
  return {
    reason,
    step: { name: 'review', agents, ...(after && { after }), ...(update && { close: update }) },
  };
}

const needsSeal = (run: Run): boolean =>
  run.clean_seal && run.status === 'completed' && !run.sealed_commit && totalsOf(run).items_completed > 0;

export function nextFocusMove(context: ReadContext, deepReview: boolean): FocusMove {
  const [run, latest] = [readRun(context.tree), latestBatch(context.tree)];
  if (run && isActive(run)) {
    if (isAborted(context.store)) return { reason: abortWords(context.store), step: null };
    const batch = batchOf(context.tree, run);
    if (batch) return inBatch(context, batch, run, deepReview);
    const [plan, reason] = [
      engineCall(context, 'focus plan --raw'),
      `Cycle ${run.cycles.length + 1} has no batch yet.`,
    ];
    const { lookFor } = aimOf(run.category);
    if (!lookFor || run.source === 'backlog') return { reason, step: { name: 'plan', run: [plan] } };
    return {
      reason,
      step: {
        name: 'survey',
        run: [engineCall(context, 'focus scan --raw')],
        look_for: lookFor,
        close: plan,
      },
    };
  }
  if (latest && !latest.run_id && latest.after_run === run?.run_id)
    return inBatch(context, latest, undefined, deepReview);
  const reason = run
    ? (run.stop_detail ?? `Run ${run.run_id} is ${run.status}.`)
    : 'There is no run and no batch. Start one with /pan:focus-auto.';
  return {
    reason,
    step: run && needsSeal(run) ? { name: 'seal', run: [engineCall(context, 'focus seal')] } : null,
  };
}
