// A run's options, from the command line, the settings, and the run that is resumed.
import { UsageError } from '../../../error';
import { HOSTS } from '../../../hosts/all';
import type { HostId } from '../../../hosts/host';
import { setting } from '../../../planning/config';
import { requirePhase } from '../../../planning/phases';
import type { ReadContext } from '../../../verb/context';
import {
  choice,
  decimal,
  integer,
  oneWord,
  optional,
  type Param,
  toggle,
  type Values,
} from '../../../verb/params';
import type { PhaseId } from '../../../planning/phase-id';
import { usualHost } from './crew';
import type { RunOptions } from './events';

const HOST_IDS = HOSTS.map(({ id }) => id);
const MS_IN = { h: 3_600_000, m: 60_000, s: 1000 };
const DEFAULTS = {
  max_units: 100,
  max_ms: 12 * MS_IN.h,
  unit_ms: MS_IN.h,
  ci_rounds: 3,
  ci_wait_ms: MS_IN.h,
};

function hostList(
  summary: string,
  words: Readonly<Record<string, readonly HostId[]>> = {},
): Param<readonly HostId[]> {
  const others = Object.keys(words)
    .map((word) => `, or "${word}"`)
    .join('');
  return oneWord(
    'text',
    summary,
    `some of ${HOST_IDS.join(',')}, with commas between them${others}`,
    (typed) => {
      const names = typed
        .toLowerCase()
        .split(/[\s,]+/)
        .filter(Boolean);
      const ids = names.flatMap((name) => HOST_IDS.filter((id) => id === name));
      if (Object.hasOwn(words, names.join())) return words[names.join()];
      return ids.length > 0 && ids.length === names.length ? [...new Set(ids)] : undefined;
    },
  );
}

/** `bare` is the unit of a number that is given without one. */
export function span(summary: string, { bare = '' } = {}): Param<number> {
  return oneWord('text', summary, 'a time with its unit, such as 8h, 45m or 1h30m', (word) => {
    const typed = /^\d+$/.test(word) ? word + bare : word;
    const parts = [...typed.toLowerCase().matchAll(/(\d+(?:\.\d+)?)([hms])/gy)];
    const ms = parts.reduce(
      (sum, [, amount, unit]) => sum + Number(amount) * MS_IN[unit as keyof typeof MS_IN],
      0,
    );
    return ms > 0 && parts.map(([part]) => part).join('').length === typed.length
      ? Math.round(ms)
      : undefined;
  });
}

const ciParam = choice(
  'After each phase, wait for CI and fix what fails. Alone it means github, which pushes the branch',
  ['github', 'local', 'off'],
);

export const runFlags = {
  hosts: optional(
    hostList('The hosts to use, in order of preference (default: the one that PAN is installed for)'),
  ),
  autoApprove: optional(
    hostList(
      'The hosts that may edit files and run commands unasked, or "all". Others keep to their own settings',
      { all: HOST_IDS, none: [] },
    ),
  ),
  maxUsd: optional(decimal('The most dollars to spend (default: budget.max_usd_run)')),
  maxTokens: optional(integer('The most tokens to use, cached ones included', 1)),
  maxUnits: optional(integer(`The most sessions to start (default: ${DEFAULTS.max_units})`, 1)),
  maxTime: optional(span('The longest to run, waits included (default: 12h)')),
  unitTime: optional(span('The longest that one unit may take (default: 1h)')),
  ci: { ...optional(ciParam), alone: 'github' },
  ciRounds: optional(integer(`How many fixes to try after a phase (default: ${DEFAULTS.ci_rounds})`)),
  ciWait: optional(span('The longest to wait for one verdict of CI (default: 1h)')),
  detach: toggle('Go on in the background, and answer at once'),
};

export type RunFlags = Partial<Values<typeof runFlags>>;

export function newOptions(context: ReadContext, flags: RunFlags, phase: PhaseId | undefined): RunOptions {
  const { tree, project } = context;
  const usual: RunOptions = {
    ...DEFAULTS,
    hosts: flags.hosts ?? [usualHost(project)],
    auto_approve: [],
    phase: phase ? requirePhase(tree, phase).number : null,
    max_usd: setting(tree, 'budget.max_usd_run'),
    max_usd_day: null,
    max_tokens: null,
    max_escalations: 0,
    ci: null,
  };
  return changedOptions(context, flags, usual);
}

/** What the flags leave out stays as it was. An approval covers only the hosts that the run had when it was given. */
export function changedOptions({ tree }: ReadContext, flags: RunFlags, before: RunOptions): RunOptions {
  const hosts = flags.hosts ?? before.hosts;
  const stranger = flags.autoApprove !== HOST_IDS && flags.autoApprove?.find((id) => !hosts.includes(id));
  if (stranger)
    throw new UsageError(
      `--auto-approve names ${stranger}, which the run does not use.`,
      'Add it to --hosts, or leave it out.',
    );
  return {
    hosts,
    auto_approve: hosts.filter((id) => (flags.autoApprove ?? before.auto_approve).includes(id)),
    phase: before.phase,
    max_usd: flags.maxUsd ?? before.max_usd,
    max_usd_day: setting(tree, 'budget.max_usd_day'),
    max_tokens: flags.maxTokens ?? before.max_tokens,
    max_units: flags.maxUnits ?? before.max_units,
    max_ms: flags.maxTime ?? before.max_ms,
    unit_ms: flags.unitTime ?? before.unit_ms,
    max_escalations: setting(tree, 'routing.max_escalations'),
    ci: flags.ci === 'off' ? null : (flags.ci ?? before.ci),
    ci_rounds: flags.ciRounds ?? before.ci_rounds,
    ci_wait_ms: flags.ciWait ?? before.ci_wait_ms,
    task: before.task,
  };
}
