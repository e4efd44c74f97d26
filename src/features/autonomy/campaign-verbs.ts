import { contentNames } from '../../content/library';
import { PanError, UsageError } from '../../error';
import { aligned, counted } from '../../text/wording';
import { integer, optional, text, toggle, withDefault } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import {
  CADENCES,
  cadenceMs,
  changeSchedule,
  dueAfter,
  dueReason,
  pointsToday,
  readSchedule,
  recordRun,
  requireSchedule,
  type Schedule,
} from './army/schedule';
import { COORDINATOR, squadOf, SQUADS } from './army/squads';

const listSquads = defineVerb({
  name: 'squad list',
  summary: 'List the squads that the agents of a campaign belong to',
  effect: 'read',
  tree: 'optional',
  examples: ['squad list --raw'],
  run: () => ({
    squads: SQUADS.map((squad) => ({ ...squad, agent_count: squad.agents.length })),
    coordinator: COORDINATOR,
    workers: contentNames('agent').filter((agent) => agent !== COORDINATOR && !squadOf(agent)),
  }),
  raw: ({ squads }) =>
    aligned(squads.map(({ name, agents, summary }) => [name, counted(agents.length, 'agent'), summary])),
});

const showSquad = defineVerb({
  name: 'squad show',
  summary: 'Show what a squad is for, and its agents',
  effect: 'read',
  tree: 'optional',
  args: { name: text('The squad') },
  examples: ['squad show quality'],
  run({ name }) {
    const squad = SQUADS.find((one) => one.name === name.toLowerCase());
    if (squad) return squad;
    throw new PanError('squad_not_found', `There is no squad "${name}".`, {
      remedy: `Name one of: ${SQUADS.map((one) => one.name).join(', ')}.`,
    });
  },
  raw: ({ name, summary, agents }) => [`${name}: ${summary}.`, ...agents].join('\n'),
});

function describeSchedule({ enabled, paused, cadence, next_due: due }: Schedule): string {
  const state = enabled ? (paused ? 'paused' : 'on') : 'disabled';
  return `The campaign (${cadence}) is ${state}. Next due: ${due ?? 'now'}.`;
}

const schedule = defineVerb({
  name: 'campaign schedule',
  summary: "Set when a campaign's runs are due, or pause it. Your own scheduler starts them",
  effect: 'write',
  flags: {
    goal: optional(text('What the campaign is for')),
    source: optional(text('A note of where its work comes from (default: backlog)')),
    cadence: optional(text(`How often: ${CADENCES} (default: daily)`)),
    dailyBudget: optional(integer('The points that its runs may use in a day', 1)),
    pause: toggle('Keep the schedule, but have nothing come due'),
    resume: toggle('Undo --pause or --disable'),
    disable: toggle('Turn the campaign off'),
  },
  examples: [
    'campaign schedule --goal "Ship lending" --cadence daily --daily-budget 60',
    'campaign schedule --pause',
  ],
  run({ goal, source, cadence, dailyBudget, pause, resume, disable }, { tree }) {
    if (cadence !== undefined && !cadenceMs(cadence))
      throw new UsageError(`"${cadence}" is not a cadence.`, `Use ${CADENCES}.`);
    if (resume && (pause || disable))
      throw new UsageError('--resume is the opposite of --pause and --disable.', 'Give only one of them.');
    const isOnlyASwitch = (pause || resume || disable) && !(goal ?? source ?? cadence ?? dailyBudget);
    const lastRun = (
      isOnlyASwitch ? requireSchedule(tree) : cadence ? changeSchedule(tree, { cadence }) : undefined
    )?.last_run;
    return changeSchedule(tree, {
      goal,
      source,
      ...(cadence && lastRun && { next_due: dueAfter(lastRun, cadence) }),
      ...(dailyBudget && { daily_budget: dailyBudget, enforce_budget: true }),
      ...((resume || cadence) && { enabled: true }),
      ...((pause || resume) && { paused: pause }),
      ...(disable && { enabled: false }),
    });
  },
  raw: describeSchedule,
});

const status = defineVerb({
  name: 'campaign status',
  summary: "Show the campaign's schedule, and the points that it has used today",
  effect: 'read',
  examples: ['campaign status --raw'],
  run(_, { tree }) {
    const found = readSchedule(tree);
    const reason = dueReason(tree, found);
    return {
      scheduled: found !== undefined,
      enabled: false,
      paused: false,
      next_due: null,
      ...found,
      spent_today: found ? pointsToday(found) : 0,
      runs: found?.history.length ?? 0,
      due: reason === 'due',
      reason,
    };
  },
  raw: ({ scheduled, cadence, reason, next_due: due, spent_today: used, daily_budget: budget, runs }) =>
    scheduled
      ? `The campaign (${cadence}): ${reason}. Next due: ${due ?? 'now'}. ${used} of ${budget} points used today; ${counted(runs, 'run')} on record.`
      : 'No campaign is scheduled.',
});

const due = defineVerb({
  name: 'campaign due',
  summary: 'Say whether a run of the campaign is due. It exits 1 if not',
  effect: 'read',
  examples: ['campaign due --raw'],
  alwaysGates: true,
  run(_, { tree }) {
    const found = readSchedule(tree);
    const reason = dueReason(tree, found);
    return { due: reason === 'due', reason, next_due: found?.next_due ?? null };
  },
  raw: ({ reason }) => (reason === 'due' ? 'due' : `not due (${reason})`),
  passes: (answer) => answer.due,
});

const record = defineVerb({
  name: 'campaign record-run',
  summary: 'Record a run that was made by other means, and set when the next is due',
  effect: 'write',
  flags: {
    items: withDefault(integer('How many pieces of work it finished'), 0),
    points: withDefault(integer('The points that it used'), 0),
  },
  examples: ['campaign record-run --items 2 --points 14'],
  run: ({ items, points }, { tree }) => recordRun(tree, items, points),
  raw: describeSchedule,
});

export const verbs = [listSquads, showSquad, schedule, status, due, record];
