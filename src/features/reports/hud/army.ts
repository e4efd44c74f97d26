// The army's latest run, and the campaign's schedule.
import { badge, code, dotted, facts, list, prose, type Tone } from '../../../page/components';
import { moment } from '../../../page/figures';
import type { Panel } from '../../../page/panels';
import { setting } from '../../../planning/config';
import { clipped } from '../../../text/columns';
import { counted } from '../../../text/wording';
import { type MissionReport, standing } from '../../autonomy/army/dispatch';
import { agentsIn, handedFor, readRun } from '../../autonomy/army/run';
import { type DueReason, dueReason, pointsToday, readSchedule } from '../../autonomy/army/schedule';
import { squadOf } from '../../autonomy/army/squads';
import type { Board } from './board';

const MISSION_STATES: Readonly<Record<MissionReport['state'], readonly [string, Tone]>> = {
  working: ['In work', 'active'],
  queued: ['For the next run', 'quiet'],
  complete: ['Complete', 'good'],
  awaiting_merge: ['Ready to merge', 'good'],
  merge_refused: ['Merge refused', 'bad'],
  needs_user: ['Needs you', 'warn'],
  capped: ['At a cap', 'warn'],
  stuck: ['Stuck', 'bad'],
  blocked: ['Blocked', 'bad'],
};

const SCHEDULE_STATES: Readonly<Record<DueReason, readonly [string, Tone]>> = {
  due: ['Due', 'active'],
  not_yet: ['Waiting', 'quiet'],
  paused: ['Paused', 'warn'],
  budget_exhausted_today: ["Today's budget is spent", 'warn'],
  aborted: ['Stopped by the abort file', 'bad'],
  disabled: ['Off', 'quiet'],
  no_schedule: ['Off', 'quiet'],
};

export const armyPanel: Panel<Board> = {
  id: 'army',
  title: 'Army',
  width: 'half',
  draw({ context }) {
    const run = readRun(context.store);
    const missions = run ? standing(context, run).missions.filter(({ state }) => state !== 'complete') : [];
    if (!run || missions.length === 0) return undefined;
    const most = setting(context.tree, 'army.max_spawns');
    const items = missions.map(({ phase, name, branch, state, reason, spawns }) => {
      const [label, tone] = MISSION_STATES[state];
      const squad = state === 'working' && squadOf(agentsIn(handedFor(run, phase)).at(-1) ?? '');
      return {
        text: `Phase ${phase}: ${name}`,
        detail: dotted(
          prose(clipped(reason, 240)),
          branch && code(branch),
          squad && `${squad.name} squad`,
          `${spawns} of ${most} agents`,
        ),
        aside: badge(label, tone),
        tone,
      };
    });
    const when = run.ended_at ? `ended ${moment(run.ended_at)}` : `began ${moment(run.started_at)}`;
    return { note: dotted(counted(items.length, 'phase'), when), body: list(items, { shown: 6 }) };
  },
};

export const campaignPanel: Panel<Board> = {
  id: 'campaign',
  title: 'Campaign',
  width: 'half',
  draw({ context: { tree } }) {
    const schedule = readSchedule(tree);
    if (!schedule) return undefined;
    const { goal, cadence, next_due: due, last_run: last, daily_budget: budget } = schedule;
    return {
      note: badge(...SCHEDULE_STATES[dueReason(tree, schedule)]),
      body: facts({
        Goal: goal,
        Cadence: cadence,
        'Next due': due && moment(due),
        'Last run': last && moment(last),
        'Points today': `${pointsToday(schedule)} of ${budget}${schedule.enforce_budget ? '' : ', not enforced'}`,
      }),
    };
  },
};
