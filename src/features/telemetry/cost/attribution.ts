// Which command and phase each request served. Only the session's own record is asked, so a rebuild agrees with the hook.
import type { Activity, Request, Thread } from '../../../hosts/records/records';
import { leadingPhaseId } from '../../../planning/phase-id';

export interface Labels {
  readonly command: string | null;
  readonly phase: string | null;
}

export type LabelledRequest = Request & Labels;

export interface LabelledThread {
  readonly agent: Thread['agent'];
  readonly requests: readonly LabelledRequest[];
}

const NO_LABELS: Labels = { command: null, phase: null };
const PAN_COMMAND = /^\s*[/$]?pan[:-]([a-z][a-z-]*)(?:\s+|$)(.*)/;
const TYPED_COMMAND = /^\s*[/$][a-z][\w:-]*(?:\s|$)/;
const WORKS_ON_A_PHASE = /^(?:(?:discuss|design|research|plan|exec|verify)-phase|phase-tests|review-deep)$/;
const NAMES_A_PHASE =
  /pan-tools[^\n;&|]*? (?:--phase[ =]|brief [a-z-]+ |plan close |phase complete )\\?['"]?(\d[\w.]*)/;

/** From one prompt of the user's to the next. */
function turnsOf(activities: readonly Activity[]): Activity[][] {
  const turns: Activity[][] = [[]];
  for (const activity of activities) {
    if (activity.kind === 'prompt') turns.push([]);
    turns.at(-1)?.push(activity);
  }
  return turns;
}

function phaseNamedBy(activity: Activity): string | undefined {
  return activity.kind === 'shell'
    ? leadingPhaseId(NAMES_A_PHASE.exec(activity.command)?.[1] ?? '')
    : undefined;
}

function commandNamedBy(activity: Activity): Labels | undefined {
  const isTyped = activity.kind === 'prompt' && TYPED_COMMAND.test(activity.text);
  const text = activity.kind === 'skill' ? activity.name : isTyped ? activity.text : '';
  const [, command, words = ''] = PAN_COMMAND.exec(text) ?? [];
  if (!command) return undefined;
  return { command, phase: (WORKS_ON_A_PHASE.test(command) && leadingPhaseId(words)) || null };
}

/** A plain prompt carries a command on only if its turn calls the engine, as an answer to a question does. */
function openingLabels(turn: readonly Activity[], before: Labels): Labels {
  const [first] = turn;
  const startsAfresh = first?.kind === 'prompt' && TYPED_COMMAND.test(first.text);
  const carriesOn = !startsAfresh && turn.some(({ kind }) => kind === 'shell');
  const { command, phase } = turn.map(commandNamedBy).find(Boolean) ?? (carriesOn ? before : NO_LABELS);
  return { command, phase: turn.map(phaseNamedBy).find(Boolean) ?? phase };
}

function labelled(activities: readonly Activity[]): LabelledRequest[] {
  const requests = new Map<string, LabelledRequest>();
  let latest = NO_LABELS;
  for (const turn of turnsOf(activities)) {
    let labels = openingLabels(turn, latest);
    for (const activity of turn) {
      labels = {
        command: commandNamedBy(activity)?.command ?? labels.command,
        phase: phaseNamedBy(activity) ?? labels.phase,
      };
      if (activity.kind !== 'request') continue;
      const id = activity.id || `${activity.at}:${requests.size}`;
      requests.set(id, {
        command: labels.command,
        phase: labels.phase,
        ...activity,
        id,
        at: requests.get(id)?.at ?? activity.at,
      });
    }
    if (labels.command ?? labels.phase) latest = labels;
  }
  return [...requests.values()];
}

/** Each request once. A subagent works for whatever the main context was doing when it began. */
export function labelThreads(threads: readonly Thread[]): LabelledThread[] {
  const own = threads.map(({ agent, activities }) => ({ agent, requests: labelled(activities) }));
  const main = own.find(({ agent }) => !agent)?.requests ?? [];
  return own.map(({ agent, requests }) => {
    if (!agent) return { agent, requests };
    const parent = main.findLast(({ at }) => at <= (requests[0]?.at ?? 0)) ?? NO_LABELS;
    return {
      agent,
      requests: requests.map((request) => ({
        ...request,
        command: parent.command ?? request.command,
        phase: request.phase ?? parent.phase,
      })),
    };
  });
}
