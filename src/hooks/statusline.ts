// One line under the prompt: the model, where the work stands, how full the context is, and what it has cost.
import { basename } from 'node:path';
import { PanError } from '../error';
import { readLimits, recordLimits } from '../features/telemetry/cost/limits';
import { knownUpdate } from '../features/upkeep/doctor/update-cache';
import type { ContextUse, Reply } from '../hosts/hooks/event';
import { readPosition, readState, statusWord } from '../planning/state/state';
import { ifTheDiskAllows } from '../platform/files';
import type { Hook, HookCall, ProjectCall } from './hook';
import { treeOf } from './project';
import { runHook } from './run';

const BAR_CELLS = 10;
const LONGEST_PART = 48;
/** From which percentage on, and the terminal's code for red, yellow and green. */
const COLOURS = [
  [75, 31],
  [65, 33],
  [0, 32],
] as const;
const LIMIT_SHOWN_FROM = 50;

/** A name from a file must not be able to send the terminal commands. */
function shown(text: string): string {
  const characters = Array.from(text.replace(/\p{Cc}+/gu, ' '));
  return characters.length > LONGEST_PART
    ? `${characters.slice(0, LONGEST_PART - 1).join('')}…`
    : characters.join('');
}

/** Full where the host compacts. */
function contextBar({ used, limit }: ContextUse, isPlain: boolean): string {
  const percent = Math.min(100, Math.max(0, Math.round((100 * used) / limit)));
  const bar = `${'█'.repeat(Math.round((percent * BAR_CELLS) / 100)).padEnd(BAR_CELLS, '░')} ${percent}%`;
  return isPlain ? bar : `\x1b[${COLOURS.find(([from]) => percent >= from)?.[1]}m${bar}\x1b[0m`;
}

function work(call: ProjectCall): (string | undefined)[] {
  try {
    const state = readState(treeOf(call));
    if (!state) return [];
    const position = readPosition(state);
    const { phase, totalPhases, phaseName = '', plan = '', totalPlans } = position;
    return [
      phase && `phase ${phase}${totalPhases ? `/${totalPhases}` : ''} ${phaseName}`.trim(),
      /^\d/.test(plan) ? `plan ${plan}${totalPlans ? `/${totalPlans}` : ''}` : undefined,
      position.status && statusWord(position),
    ];
  } catch (error) {
    if (error instanceof PanError) return ['state.md cannot be read'];
    throw error;
  }
}

function line(
  { event, env, host }: HookCall,
  dir: string,
  progress: readonly (string | undefined)[],
): Reply | undefined {
  if (event.moment !== 'status') return undefined;
  const { model, usd, limits } = event.status ?? {};
  ifTheDiskAllows(() => recordLimits(env, host, limits));
  const { five_hour, seven_day } = readLimits(env, host, 0);
  const allowances = Object.entries({ '5h': five_hour, week: seven_day }).map(([name, allowance]) =>
    allowance && allowance.used_percentage >= LIMIT_SHOWN_FROM
      ? `${name} ${Math.round(allowance.used_percentage)}%`
      : undefined,
  );
  const [use, update] = [event.context?.(), knownUpdate(env)];
  const parts = [
    ...[model, basename(dir), ...progress].map((part) => part && shown(part)),
    use && contextBar(use, Boolean(env.NO_COLOR)),
    usd ? `$${usd.toFixed(2)}` : undefined,
    ...allowances,
    update && `PAN ${update} is out`,
  ];
  return { kind: 'line', text: parts.filter(Boolean).join(' │ ') };
}

export const hook: Hook = {
  name: 'statusline',
  inProject: (call) => line(call, call.root.projectDir, work(call)),
  elsewhere: (call) => line(call, call.event.dir, []),
};

export const main = (): Promise<void> => runHook(hook);
