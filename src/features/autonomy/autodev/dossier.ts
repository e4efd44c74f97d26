// What the morning's report says. It comes from the black box and the disk, never from a model's account.
import { spell } from '../../../content/spelling';
import { abbreviated, dollars, duration } from '../../../page/figures';
import { askGit, isRepository } from '../../../platform/git';
import { groupBy } from '../../../text/groups';
import { counted } from '../../../text/wording';
import type { ReadContext } from '../../../verb/context';
import { findingLine, openCodeFindings } from '../../lifecycle/next/open-findings';
import { workingChanges } from '../../repo/working-changes';
import type { StopReason } from './events';
import { failureWords } from './routes';
import type { RunFolder } from './run-folder';
import type { RunState } from './state';
import { outcomeWords, type RunSummary, summarize, type UnitRow, unitRow } from './summary';
import { afresh, phaseNumbered } from './survey';
import { workerTitle, workTitle } from './words';

export interface Attention {
  readonly title: string;
  readonly detail: string;
  /** What to do about it. */
  readonly next: string;
}

export interface Section {
  readonly title: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

export interface Dossier {
  readonly summary: RunSummary;
  readonly headline: string;
  readonly figures: Readonly<Record<string, string>>;
  readonly attention: readonly Attention[];
  readonly sections: readonly Section[];
}

const RESUME = '`pan-tools autodev resume`';
const raise = (flag: string): string => `To go on, raise the cap: ${RESUME.slice(0, -1)} ${flag}\`.`;
const MAX_LISTED = 200;

/** Why the run stopped, and the way on. */
const STOPS: Readonly<Record<StopReason, readonly [string, string]>> = {
  complete: ['It finished its work', ''],
  requested: ['It was stopped on request', `Go on with ${RESUME}.`],
  abort_file: [
    'The abort file stopped it',
    `Delete orchestration/abort in the planning folder, then run ${RESUME}.`,
  ],
  max_usd: ['It reached its cap in dollars', raise('--max-usd <dollars>')],
  max_usd_day: [
    "It reached the day's cap in dollars",
    `Run ${RESUME} after midnight UTC, or raise budget.max_usd_day first.`,
  ],
  max_tokens: ['It reached its cap in tokens', raise('--max-tokens <count>')],
  max_units: ['It reached its cap in units', raise('--max-units <count>')],
  max_time: ['It ran out of time', raise('--max-time <time>')],
  cost_unknown: [
    'It could not keep to its cap in dollars',
    `Give the model's price under cost.rates, then run ${RESUME}.`,
  ],
  no_progress: [
    'It made no progress',
    'Type `/pan:progress`, and watch the next step to see what goes wrong.',
  ],
  needs_person: ['It did all that it could without you', `Deal with what is listed, then run ${RESUME}.`],
  gate_bypassed: [
    'An agent went around the gate',
    "Revert the agent's change to the roadmap or the settings, or mend what the gate names.",
  ],
  ci_failed: ['CI still fails', `Mend it and commit, then run ${RESUME}.`],
  ci_unavailable: ['CI gave no verdict', `See why, then run ${RESUME}.`],
  usage_limit: [
    'A usage limit outlasts it',
    `After the reset run ${RESUME}, with more --max-time or other --hosts if need be.`,
  ],
  no_host: ['No host is left that can work', `Put that right, then run ${RESUME}.`],
  error: ['An error stopped it', `Put that right, then run ${RESUME}.`],
};

export function headlineOf({ status, stop_reason: reason, doing }: RunSummary): string {
  if (reason) return `${STOPS[reason][0]}.`;
  return `It ${status === 'running' ? 'is running' : 'was interrupted'}${doing ? `: ${doing}` : ''}.`;
}

export function wayOn({ status, stop_reason: reason }: RunSummary): string {
  return spell(reason ? STOPS[reason][1] : status === 'interrupted' ? `Go on with ${RESUME}.` : '');
}

export function figuresOf(summary: RunSummary): Record<string, string> {
  const { options, unpriced } = summary;
  const of = (used: string, cap: string | number | null | false): string =>
    cap ? `${used} of ${cap}` : used;
  const spent = of(dollars(summary.usd), options.max_usd !== null && dollars(options.max_usd));
  return {
    'Phases closed': String(summary.phases_completed.length),
    Units: of(String(summary.units), options.max_units),
    Time: of(duration(summary.active_ms), duration(options.max_ms)),
    Tokens: of(abbreviated(summary.tokens), options.max_tokens && abbreviated(options.max_tokens)),
    Cost: unpriced.length > 0 ? `${spent}, without ${unpriced.join(', ')} (no price)` : spent,
  };
}

export function assembleDossier(context: ReadContext, folder: RunFolder, state: RunState): Dossier {
  const summary = summarize(folder, state);
  const units = state.units.map(unitRow);
  const sections = [
    spendTable('Phases', 'Phase', units, ({ phase }) =>
      phase ? `${phase}${summary.phases_completed.includes(phase) ? ', closed' : ', open'}` : 'none',
    ),
    spendTable(
      'Hosts',
      'Host',
      units.filter(({ host }) => host),
      ({ host }) => workerTitle(host),
    ),
    {
      title: 'CI',
      columns: ['After phase', 'Verdict', 'Detail'],
      rows: summary.ci.map(({ phase, outcome, detail }) => [phase, outcome.replace('_', ' '), brief(detail)]),
    },
    unitTable(units),
    commitTable(context, state),
  ];
  const leftOpen = afresh(
    context,
    (fresh) => [...openFindings(fresh, summary), ...uncommitted(fresh, summary)],
    () => [],
  );
  return {
    summary,
    headline: headlineOf(summary),
    figures: figuresOf(summary),
    attention: [...fromTheRun(summary, state), ...leftOpen],
    sections: sections.filter(({ rows }) => rows.length > 0),
  };
}

function fromTheRun(summary: RunSummary, { troubles }: RunState): Attention[] {
  const { status, stop_reason: reason, needs_person: needs, ci } = summary;
  const needsSaying = status === 'interrupted' || (status === 'stopped' && reason !== 'needs_person');
  return [
    ...(needsSaying
      ? [{ title: headlineOf(summary).slice(0, -1), detail: summary.detail ?? '', next: wayOn(summary) }]
      : []),
    ...needs.map(({ phase, why, detail, command }) => ({
      title: `${phase ? `Phase ${phase}` : 'The project'} ${why === 'question' ? 'is waiting for you' : 'kept failing, and was set aside'}`,
      detail,
      next: spell(`${command ? `Type \`${command}\`. ` : ''}Afterwards go on with ${RESUME}.`),
    })),
    ...[...troubles]
      .filter(([, { until }]) => until === Infinity)
      .map(([host, { failure, detail }]) => ({
        title: `${workerTitle(host)} ${failureWords(failure)}, and was left out`,
        detail,
        next:
          failure === 'permission'
            ? `Allow that in its settings, or pass \`--auto-approve ${host}\`.`
            : `Start \`${host}\` in the project, and see that it works.`,
      })),
    ...ci
      .filter(({ outcome }) => outcome === 'no_checks')
      .map(({ phase, detail }) => ({
        title: `CI did not check phase ${phase}`,
        detail,
        next: 'No check ran on the pull request. See that a workflow covers it, drafts included.',
      })),
  ];
}

function openFindings({ tree }: ReadContext, summary: RunSummary): Attention[] {
  return summary.phases_completed.flatMap((number) => {
    const phase = phaseNumbered(tree, number);
    const open = phase ? openCodeFindings(tree, phase) : [];
    if (open.length === 0) return [];
    const next = spell(`See \`pan-tools findings list --phase ${number} --status open\`.`);
    return {
      title: `Phase ${number} closed with ${counted(open.length, 'finding')} open`,
      detail: open.map(findingLine).join('\n'),
      next,
    };
  });
}

function uncommitted({ project, tree }: ReadContext, { status }: RunSummary): Attention[] {
  const changes = status !== 'running' && isRepository(project) ? workingChanges(project) : [];
  const paths = changes.map(({ path }) => path).filter((path) => !path.startsWith(`${tree.root.treeDir}/`));
  if (paths.length === 0) return [];
  return [
    {
      title: `${counted(paths.length, 'file is', 'files are')} not committed`,
      detail: paths.slice(0, 20).join('\n'),
      next: 'Look at `git status`, and keep or discard what is there.',
    },
  ];
}

const brief = (text: string): string => (text.length > 240 ? `${text.slice(0, 240)}…` : text);
const cost = ({ usd, unpriced }: Pick<UnitRow, 'usd' | 'unpriced'>): string =>
  unpriced.length > 0 ? (usd > 0 ? `over ${dollars(usd)}` : 'no price') : dollars(usd);

function spendTable(
  title: string,
  label: string,
  units: readonly UnitRow[],
  keyOf: (unit: UnitRow) => string,
): Section {
  const rows = [...groupBy(units, keyOf)].map(([key, own]) => {
    const sum = (part: 'ms' | 'tokens' | 'usd'): number => own.reduce((total, unit) => total + unit[part], 0);
    const spent = cost({ usd: sum('usd'), unpriced: own.flatMap(({ unpriced }) => unpriced) });
    return [
      key,
      String(own.filter(({ host }) => host).length),
      duration(sum('ms')),
      abbreviated(sum('tokens')),
      spent,
    ];
  });
  return { title, columns: [label, 'Units', 'Time', 'Tokens', 'Cost'], rows };
}

function unitTable(units: readonly UnitRow[]): Section {
  const rows = units.map((unit) => [
    String(unit.unit),
    workTitle(unit) + (unit.route === 'first' ? '' : ` (${unit.route})`),
    `${workerTitle(unit.host)} ${outcomeWords(unit)}${unit.failure && unit.detail ? `: ${brief(unit.detail)}` : ''}`,
    duration(unit.ms),
    cost(unit),
  ]);
  return { title: 'Steps', columns: ['No.', 'Step', 'Outcome', 'Time', 'Cost'], rows };
}

function commitTable({ project }: ReadContext, { startCommit, units }: RunState): Section {
  const last = units.at(-1)?.commit;
  const range = startCommit ? `${startCommit}..${last}` : `${last}`;
  const log =
    last &&
    askGit(
      project,
      'log',
      '--reverse',
      `--max-count=${MAX_LISTED}`,
      '--format=%h %s',
      '--end-of-options',
      range,
    );
  const rows = log ? log.split('\n').map((line) => line.split(/ (.*)/, 2)) : [];
  return {
    title: rows.length < MAX_LISTED ? 'Commits' : `The last ${MAX_LISTED} commits`,
    columns: ['Commit', 'Subject'],
    rows,
  };
}
