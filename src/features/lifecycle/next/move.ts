// What `next-action` answers: what is due, why, and exactly how to do it.
import { spell } from '../../../content/spelling';
import { shellWord } from '../../../text/shell-words';
import type { ReadContext } from '../../../verb/context';
import { treeFlag } from '../../../verb/tree-flag';
import { describeChoice, profileChoice } from '../models/resolve';
import { route } from '../models/route';
import { workOn } from '../models/work';

export type Action =
  | 'new_project'
  | 'plan'
  | 'plan_gaps'
  | 'execute'
  | 'verify'
  | 'complete_phase'
  | 'audit_milestone'
  | 'new_milestone'
  | 'stop';

export interface AgentStart {
  readonly agent: string;
  readonly prompt: string;
  /** Left out where the agent runs on the session's own model. */
  readonly model?: string;
}

/** Done in this order: run the commands, start the agents, ask the user. */
export interface Step {
  readonly name: string;
  readonly run?: readonly string[];
  readonly agents?: readonly AgentStart[];
  readonly ask?: string;
  /** What to do with the answer. */
  readonly after?: string;
}

export interface Move {
  readonly action: Action;
  readonly phase?: string;
  readonly reason: string;
  /** What a person types to have it done. */
  readonly command?: string;
  readonly step?: Step;
}

/** An engine call that runs as written, on the same tree as this call. */
export function engineCall({ tree: { root } }: ReadContext, words: string): string {
  return `${spell('pan-tools')} ${words}${treeFlag(root)}`;
}

/** The orchestrator hands over one line. The agent fetches the rest itself. */
export function start(context: ReadContext, role: string, task: string, target?: string): AgentStart {
  const choice = route(context.tree, role, profileChoice(context.tree, role), workOn(context, role, target));
  const { model, effort } = describeChoice(context, choice);
  // An agent's own effort is fixed when it is installed, so any other has to be asked for in words.
  const pace = effort === (choice.usualEffort ?? effort) ? '' : ` Use ${effort} reasoning effort.`;
  const call = engineCall(context, ['brief', role, ...(target ? [shellWord(target)] : [])].join(' '));
  return {
    agent: `pan-${role}`,
    prompt: `${task}${pace} Start with \`${call}\`.`,
    ...(model !== 'inherit' && { model }),
  };
}

/** Gaps and a finished milestone are for the user to look at, so advancing ends there. */
export const ADVANCES_THROUGH: readonly Action[] = ['plan', 'execute', 'verify', 'complete_phase'];
