// When the milestone will be done and what it will cost, judged by this project's finished phases alone.
import { spell } from '../../../content/spelling';
import { currentMilestone } from '../../../planning/current-milestone';
import { donePlanCount, openPhases, type Phase } from '../../../planning/phases';
import type { Tree } from '../../../planning/tree';
import { DAY_MS, isoDay } from '../../../platform/clock';
import { groupBy } from '../../../text/groups';
import { counted } from '../../../text/wording';
import { phaseGraph } from '../phase-graph';
import { phaseSpend } from '../spend';
import { completionDate, milestoneOf, phasesEver } from '../standing';
import { forecastSum, MIN_SAMPLES, type Range } from './resampling';

export interface MilestonePreview {
  readonly milestone: string | null;
  readonly phases_remaining: number;
  readonly eta_date: string | null;
  readonly eta_range: { earliest: string; latest: string } | null;
  /** No phase has closed for far longer than any took, so the dates hold only if work resumes. */
  readonly stalled: boolean;
  readonly confidence_pct: number | null;
  /** Days from each finished phase to the next, oldest first. */
  readonly days_per_phase: readonly number[];
  /** In dollars, for the work that is left. */
  readonly cost_remaining: Range | null;
  readonly cost_per_phase: readonly number[];
  readonly bottleneck: { phase: string; name: string; blocks: number; reason: string } | null;
  /** Why a figure is missing, or to be taken with care. */
  readonly notes: readonly string[];
}

/** Older phases say little about today's pace. */
const MAX_SAMPLES = 20;
/** A phase whose plans are all done still has its review, its verification and the gate before it. */
const LEAST_SHARE = 0.1;

/** The pause between two milestones is no phase's time, so each milestone is measured by itself. */
function daysBetweenCompletions(tree: Tree, finished: readonly Phase[]): number[] {
  return [...groupBy(finished, milestoneOf).values()].flatMap((phases) => {
    const dates = groupBy(
      phases.flatMap((phase) => completionDate(tree, phase) ?? []),
      (date) => date,
    );
    // A date has no hour. Phases that share one are spread over that day, or they would seem to take no time.
    const days = [...dates].flatMap(([date, { length }]) =>
      Array.from({ length }, (_, index) => Date.parse(date) / DAY_MS + (index + 0.5) / length),
    );
    days.sort((a, b) => a - b);
    return days.slice(1).map((day, index) => day - (days[index] ?? day));
  });
}

function bottleneckOf(tree: Tree): MilestonePreview['bottleneck'] {
  const graph = phaseGraph(tree);
  const [worst] = graph.phases
    .filter(({ complete }) => !complete)
    .map((phase) => ({ phase, blocks: [...graph.after(phase)].filter((other) => other !== phase).length }))
    .sort((a, b) => b.blocks - a.blocks);
  if (!worst?.blocks) return null;
  const { phase, blocks } = worst;
  return {
    phase: phase.number,
    name: phase.name,
    blocks,
    reason: `${counted(blocks, 'phase')} cannot start before it is done.`,
  };
}

export function previewMilestone(tree: Tree, today: string): MilestonePreview {
  const [open, finished] = [openPhases(tree), phasesEver(tree).filter(({ complete }) => complete)];
  const shares = open.map((phase) =>
    Math.max(LEAST_SHARE, 1 - donePlanCount(phase) / (phase.plans.length || 1)),
  );
  const days = daysBetweenCompletions(tree, finished).slice(-MAX_SAMPLES);
  const costs = finished
    .map((phase) => phaseSpend(tree, phase))
    .flatMap((sum) => (sum?.cost && sum.unpriced === 0 ? sum.cost : []))
    .slice(-MAX_SAMPLES);
  const isInCircle = phaseGraph(tree).cycles.length > 0;
  const time = open.length > 0 && !isInCircle ? forecastSum(days, shares) : undefined;
  const cost = open.length > 0 ? forecastSum(costs, shares) : undefined;
  const dateIn = (count: number): string => isoDay(Date.parse(today) + count * DAY_MS);
  const hundredths = (amount: number): number => Math.round(amount * 100) / 100;
  const last = finished
    .flatMap((phase) => completionDate(tree, phase) ?? [])
    .sort()
    .at(-1);
  const idleDays = last ? (Date.parse(today) - Date.parse(last)) / DAY_MS : 0;
  const stalled = time !== undefined && idleDays > 2 * Math.max(1, ...days);
  const notes = [
    isInCircle && spell('No date: some phases wait for each other. "pan-tools preview phases" names them.'),
    days.length < MIN_SAMPLES &&
      `No date yet: that takes ${MIN_SAMPLES} intervals between finished phases, and there ${days.length === 1 ? 'is' : 'are'} ${days.length}.`,
    !cost &&
      `No cost yet: that takes ${MIN_SAMPLES} finished phases with all their spending priced, and there ${costs.length === 1 ? 'is' : 'are'} ${costs.length}.`,
    stalled &&
      `No phase has been finished for ${idleDays} days. The dates hold only if work goes on from today at its earlier pace.`,
  ];
  return {
    milestone: currentMilestone(tree)?.version ?? null,
    phases_remaining: open.length,
    eta_date: time ? dateIn(Math.round(time.likely)) : null,
    eta_range: time ? { earliest: dateIn(Math.floor(time.low)), latest: dateIn(Math.ceil(time.high)) } : null,
    stalled,
    confidence_pct: time?.confidence_pct ?? null,
    days_per_phase: days.map(hundredths),
    cost_remaining: cost
      ? { ...cost, low: hundredths(cost.low), likely: hundredths(cost.likely), high: hundredths(cost.high) }
      : null,
    cost_per_phase: costs.map(hundredths),
    bottleneck: bottleneckOf(tree),
    notes: open.length > 0 ? notes.flatMap((note) => note || []) : ['No phase is left to do.'],
  };
}
