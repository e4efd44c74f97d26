import { PanError } from '../../error';
import { setting } from '../../planning/config';
import { requirePhase } from '../../planning/phases';
import { timestamp } from '../../platform/clock';
import { aligned, counted } from '../../text/wording';
import type { OutsideContext } from '../../verb/context';
import { optional, phaseId, toggle } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { nextMove } from '../lifecycle/next/decide';
import { commitBookkeeping } from '../repo/bookkeeping';
import { missionBranch, worktreesFolder } from '../repo/worktrees';
import { type Dispatch, dispatch, hasConductor, standing } from './army/dispatch';
import { equip, requireCampaignBase } from './army/missions';
import {
  agentsIn,
  changeRun,
  handedFor,
  pointsIn,
  readRun,
  requireOpen,
  type Run,
  RUN_FORMAT,
} from './army/run';
import { dueReason, readSchedule, recordRun } from './army/schedule';

const begin = defineVerb({
  name: 'army start',
  summary: 'Begin a counted run of a campaign or of one phase, or go on with one that was interrupted',
  effect: 'write',
  flags: {
    phase: optional(phaseId('Work on this phase alone')),
    hierarchical: toggle('Build one planned phase in this checkout, under a conductor'),
    scheduled: toggle("This is the schedule's run: it must be due, and nobody is there to ask"),
  },
  examples: ['army start', 'army start --scheduled', 'army start --hierarchical --phase 2'],
  orchestrate({ phase: id, hierarchical, scheduled }, context) {
    const { tree, project } = context;
    const schedule = scheduled ? readSchedule(tree) : undefined;
    const reason = scheduled ? dueReason(tree, schedule) : 'due';
    if (reason !== 'due') return { started: false, reason };
    const move = nextMove(context, id, undefined);
    if (!move.phase) return { started: false, reason: move.reason };
    const scope = {
      kind: hierarchical ? 'hierarchical' : 'campaign',
      phase: hierarchical || id ? move.phase : null,
      into: hierarchical ? null : requireCampaignBase(context),
      scheduled,
    } as const;
    const { run } = changeRun(context, (earlier) => {
      // An interrupted run keeps its counts, or stopping and starting would be a way round every cap.
      const counts = earlier?.ended_at === null ? earlier : { started_at: timestamp(), handed: [] };
      return { run: { ...counts, ...scope, v: RUN_FORMAT, ended_at: null } satisfies Run };
    });
    return {
      started: true,
      resumed: run.handed.length > 0,
      ...scope,
      goal: schedule?.goal ?? null,
      worktrees_in: hierarchical ? null : worktreesFolder(project),
      max_spawns: setting(tree, 'army.max_spawns'),
    };
  },
});

const equipPhase = defineVerb({
  name: 'army equip',
  summary: 'Give a phase of the campaign its worktree, and run army.setup_command there',
  effect: 'external',
  args: { phase: phaseId('The phase') },
  examples: ['army equip 2'],
  async orchestrate({ phase: id }, context) {
    const phase = requirePhase(context.tree, id);
    const { into } = requireOpen(readRun(context.store));
    const dir = context.dryRun ? null : await equip(context, phase, into ?? 'HEAD');
    return { phase: phase.number, branch: missionBranch(phase), dir };
  },
});

function end(context: OutsideContext, { run, missions }: Dispatch): Run {
  const isNew = (phase: string): boolean => handedFor(run, phase).some(({ step }) => step === 'release');
  const items = missions.filter(({ state, phase }) => state === 'awaiting_merge' && isNew(phase)).length;
  if (run.scheduled)
    context.transact((tree) => readSchedule(tree) && recordRun(tree, items, pointsIn(run.handed)));
  return { ...run, ended_at: timestamp() };
}

const next = defineVerb({
  name: 'army next',
  summary: "Hand out the run's next step, if the caps allow it, and count it. With none left, the run ends",
  effect: 'write',
  flags: { conducting: optional(phaseId('For a conductor: the phase that it was started for')) },
  examples: ['army next', 'army next --conducting 2'],
  orchestrate({ conducting }, context) {
    const { run, step, halt, missions, waiting } = changeRun(context, (found) => {
      const open = requireOpen(found);
      if (conducting && !hasConductor(open, requirePhase(context.tree, conducting).number))
        throw new PanError('no_conductor', `This run started no conductor for phase ${conducting}.`, {
          remedy: 'Use the call that your prompt gives.',
        });
      const dispatched = dispatch(context, open, conducting);
      return dispatched.step || conducting ? dispatched : { ...dispatched, run: end(context, dispatched) };
    });
    // A changed schedule would stand in the way of the merge that the run has asked for.
    commitBookkeeping(context, 'chore: record a run of the campaign');
    const shown = step ? missions.filter(({ state }) => state === 'working') : missions;
    const reasons = shown.map(
      ({ phase, state, reason }) => `Phase ${phase}, ${state.replace('_', ' ')}: ${reason}`,
    );
    return {
      step: step ?? null,
      reason: halt ?? (reasons.join('\n') || 'No phase can be worked on now.'),
      ended: run.ended_at !== null,
      ...(run.ended_at && { missions, waiting }),
      spawns: agentsIn(run.handed).length,
      points: pointsIn(run.handed),
    };
  },
});

const status = defineVerb({
  name: 'army status',
  summary: 'Show where each phase of the latest run stands, and what the run has used',
  effect: 'read',
  examples: ['army status --raw'],
  run(_, context) {
    const run = readRun(context.store);
    return { run: run ?? null, ...(run ? standing(context, run) : { missions: [], waiting: [] }) };
  },
  raw: ({ run, missions, waiting }) =>
    run
      ? [
          `The run of ${run.started_at} ${run.ended_at ? 'has ended' : 'is under way, or was interrupted'}.`,
          aligned(
            missions.map(({ phase, state, spawns, reason }) => [
              `Phase ${phase}`,
              state,
              counted(spawns, 'agent'),
              reason,
            ]),
          ),
          ...waiting,
        ].join('\n')
      : 'There has been no run here.',
});

export const verbs = [begin, equipPhase, next, status];
