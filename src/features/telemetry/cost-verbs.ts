import { PanError } from '../../error';
import { HOST_IDS } from '../../hosts/records/all';
import { servedHost } from '../../hosts/served';
import { setting } from '../../planning/config';
import { timestamp } from '../../platform/clock';
import { removeFile } from '../../platform/files';
import {
  choice,
  decimal,
  integer,
  oneWord,
  optional,
  type Param,
  phaseId,
  text,
  withDefault,
} from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { findSecrets } from '../repo/secrets';
import { phaseBudget } from './cost/budget';
import {
  appendCostRows,
  backUpLedger,
  type CostRow,
  ledgerFile,
  ledgerPath,
  withLedger,
} from './cost/ledger';
import { readLimits } from './cost/limits';
import { noteCleared } from './cost/log-session';
import { readRates } from './cost/rates';
import { costReport, GROUPINGS } from './cost/report';
import { reportChart, reportTable } from './cost/report-text';
import { costView } from './cost/report-view';
import { priced, roundDollars } from './cost/spending';

function moment(summary: string): Param<string | undefined> {
  const isMoment = (word: string): boolean =>
    /^\d{4}-\d\d-\d\d(?:T|$)/.test(word) &&
    !Number.isNaN(Date.parse(word)) &&
    new Date(word.slice(0, 10)).toISOString().startsWith(word.slice(0, 10));
  return optional(
    oneWord('text', summary, 'a day such as 2026-03-01, or a time in ISO 8601', (word) =>
      isMoment(word) ? word : undefined,
    ),
  );
}

const report = defineVerb({
  name: 'cost report',
  aliases: ['cost'],
  summary: 'Add up tokens and dollars by day, phase, agent, command and model',
  effect: 'read',
  flags: {
    format: withDefault(choice('How to print it', ['json', 'table', 'chart']), 'json'),
    by: optional(choice('The one grouping of a table or a chart', GROUPINGS)),
    since: moment('From this day (UTC) or time'),
    until: moment('To the end of this day, or to this time'),
    phase: optional(phaseId('Only this phase')),
    session: optional(text("Only this session, by the host's id")),
  },
  examples: [
    'cost report --raw',
    'cost report --format table',
    'cost report --format chart --by phase --since 2026-03-01',
  ],
  run: (selection, { tree }) => costReport(tree, selection),
  view: (result, _, { by }) => costView(result, by),
  render: (result, { format, by }) =>
    format === 'json' ? undefined : { table: reportTable, chart: reportChart }[format](result, by),
});

const count = (summary: string): Param<number> => withDefault(integer(summary), 0);

const append = defineVerb({
  name: 'cost append',
  summary: "Add spending that no host's records hold to the ledger",
  effect: 'write',
  flags: {
    agent: optional(text('Who spent it')),
    command: optional(text('On which command')),
    model: optional(text('The model, by which it is priced')),
    tier: optional(text('reasoning, mid or fast')),
    phase: optional(phaseId('For which phase')),
    session: optional(text('In which session')),
    inputTokens: count('Prompt tokens that touched no cache'),
    outputTokens: count('Tokens written, reasoning included'),
    cacheReadTokens: count('Prompt tokens read from a cache'),
    cacheWriteTokens: count('Prompt tokens written to a cache'),
    costUsd: optional(decimal('What it cost, if that is known')),
  },
  examples: [
    'cost append --agent nightly-review --model claude-sonnet-5 --input-tokens 52000 --output-tokens 1800',
  ],
  orchestrate(input, { tree, dryRun }) {
    const { agent = null, command = null, model = null, tier = null, phase = null, session = null } = input;
    if (findSecrets([agent, command, model, tier, session].join('\n')).length > 0)
      throw new PanError('secret_found', 'One of the labels looks like a credential.', {
        remedy: 'Name the work without it.',
      });
    const tokens = {
      input: input.inputTokens,
      output: input.outputTokens,
      cacheRead: input.cacheReadTokens,
      cacheWrite: input.cacheWriteTokens,
      cacheWrite1h: 0,
    };
    const row: CostRow = {
      ts: timestamp(),
      agent,
      command,
      model,
      tier,
      phase,
      session,
      tokens,
      host: null,
      agentId: null,
      source: null,
      requests: 1,
      firstRequest: null,
      promptOver: 0,
      durationMs: 0,
      statedDollars: input.costUsd ?? null,
    };
    const { dollars } = priced(row, readRates(tree));
    if (!dryRun) withLedger(tree, () => appendCostRows(tree, [row]));
    return {
      appended: !dryRun,
      file: ledgerPath(tree),
      cost_usd: dollars === null ? null : roundDollars(dollars),
    };
  },
});

const clear = defineVerb({
  name: 'cost clear',
  summary: 'Start the ledger afresh, keeping a copy of the old one beside it',
  effect: 'destructive',
  examples: ['cost clear'],
  orchestrate(_input, { tree, dryRun }) {
    const moveAside = (): string | null => {
      const copy = backUpLedger(tree, 'cleared');
      removeFile(ledgerFile(tree));
      noteCleared(tree);
      return copy;
    };
    const backup = dryRun ? null : withLedger(tree, moveAside);
    return { cleared: !dryRun, file: ledgerPath(tree), backup };
  },
});

const budget = defineVerb({
  name: 'cost budget',
  summary: "Compare a phase's spending with cost.phase_budget_usd",
  effect: 'read',
  flags: { phase: phaseId('The phase') },
  examples: ['cost budget --phase 3 --raw'],
  run: ({ phase }, { tree }) => phaseBudget(tree, phase),
  raw: ({ status }) => status,
  passes: ({ status }) => status !== 'over',
});

const limits = defineVerb({
  name: 'cost limits',
  summary: "Show how much of the subscription's five-hour and weekly allowances is used",
  effect: 'read',
  tree: 'optional',
  flags: {
    host: optional(
      choice('Whose subscription; by default that of the host which this engine serves', HOST_IDS),
    ),
  },
  examples: ['cost limits --raw'],
  run(input, { tree, env }) {
    const host = input.host ?? HOST_IDS.find((id) => id === servedHost()?.host) ?? 'claude';
    const stopPercent = setting(tree, 'cost.weekly_limit_stop_pct');
    return { ...readLimits(env, host, stopPercent), host, stop_pct: stopPercent };
  },
  raw: ({ available, weekly_limit_reached: reached }) =>
    reached ? 'weekly_limit_reached' : available ? 'ok' : 'no_reading',
  passes: ({ weekly_limit_reached: reached }) => !reached,
});

export const verbs = [report, append, clear, budget, limits];
