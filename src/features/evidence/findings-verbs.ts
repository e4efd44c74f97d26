import { PanError, UsageError } from '../../error';
import { currentMilestone } from '../../planning/current-milestone';
import { DISPOSITIONS, FINDING_CLASSES, SEVERITIES, worstFirst } from '../../planning/finding-terms';
import { appendFindingRows, type DispositionRow } from '../../planning/findings-file';
import { allPhases, milestonePhases, requirePhase } from '../../planning/phases';
import { versionKey } from '../../planning/roadmap/milestones';
import { VERDICT_CONTRACT as contract } from '../../planning/verdict';
import { timestamp } from '../../platform/clock';
import { countBy } from '../../text/groups';
import { oneLine } from '../../text/lines';
import { counted } from '../../text/wording';
import { choice, many, optional, phaseId, text, toggle } from '../../verb/params';
import { projectPath } from '../../verb/path-param';
import { defineVerb } from '../../verb/verb';
import { timeoutFlag } from './debug/reproduction';
import { debtOf, describeDebt } from './findings/debt';
import { readFindings } from './findings/ledger';
import { proveFinding } from './findings/prove';
import { commitReport, reportText } from './findings/report-file';
import { receiptFor } from './findings/receipt';
import { recordReport } from './findings/record';
import { judgeNamed } from './findings/report';
import {
  findingsTable,
  requireFinding,
  selectFindings,
  selectUnsettled,
  viewOf,
  withMalformed,
} from './findings/selection';
import { appliesIn, fileHasher, learnSuppressions } from './findings/suppressions';
import { unheardReports } from './findings/unheard';

const filters = {
  phase: optional(phaseId('Only those of this phase')),
  agent: optional(text('Only those of this judge, such as pan-reviewer')),
  class: optional(choice('Only those of this class', FINDING_CLASSES)),
  severity: optional(choice('Only those of this severity', SEVERITIES)),
};

const record = defineVerb({
  name: 'findings record',
  summary: "Enter a judge's report in the ledger, close what it shows to be mended, and commit both",
  effect: 'write',
  flags: {
    phase: phaseId('The phase that was judged'),
    file: optional(projectPath('The report: one that ends in a pan-verdict block, or a verification')),
    text: optional(text('The report itself')),
    stdin: toggle('Read the report from standard input'),
    agent: optional(text("The judge, if neither the file's name nor its block says")),
    rechecked: optional(text('What you looked at again, when the work has changed and your words have not')),
    noCommit: toggle('Leave the report and the ledger uncommitted'),
  },
  examples: [
    'findings record --phase 2 --file .planning/phases/02-loans/02-review.md',
    'findings record --phase 2 --stdin --agent pan-reviewer',
  ],
  orchestrate({ phase: id, file, text: typed, stdin, agent, rechecked, noCommit }, context) {
    if ([file, typed, stdin].filter(Boolean).length !== 1)
      throw new UsageError('The report must come from one place.', 'Pass one of --file, --text and --stdin.');
    const phase = requirePhase(context.tree, id);
    const report = file ? reportText(context.tree, file) : (typed ?? context.readInput());
    const recorded = recordReport(context, { phase, text: report, file, agent, rechecked });
    return { ...receiptFor(phase, recorded), ...(!noCommit && commitReport(context, phase, recorded, file)) };
  },
  raw: ({ verdict }) => verdict,
  short: ({ recorded, outcome, unaddressed, warnings, next }) => ({
    recorded,
    outcome,
    unaddressed,
    warnings,
    next,
  }),
});

const list = defineVerb({
  name: 'findings list',
  summary: 'List the findings in the ledger, the worst first',
  effect: 'read',
  flags: {
    ...filters,
    status: optional(choice('Only those with this status', ['open', ...DISPOSITIONS])),
    milestone: optional(text('Only those of this milestone')),
  },
  examples: ['findings list --phase 2 --status open --raw'],
  run(filter, { tree }) {
    const findings = worstFirst(selectFindings(tree, filter)).map(viewOf);
    const { malformed } = readFindings(tree);
    const phases = allPhases(tree).filter(({ id, complete }) =>
      filter.phase ? id === filter.phase : !complete,
    );
    const unrecorded = phases.flatMap((phase) => unheardReports(tree, phase));
    return {
      contract,
      findings,
      count: findings.length,
      by_status: countBy(findings, 'status'),
      malformed,
      unrecorded,
    };
  },
  raw({ findings, malformed, unrecorded }) {
    const notes = unrecorded.map(
      ({ file, line, message, remedy }) => `${file}, line ${line}: ${message}\n  ${remedy}`,
    );
    return withMalformed([findingsTable(findings) || 'No findings.', ...notes].join('\n'), malformed);
  },
});

const dispose = defineVerb({
  name: 'findings dispose',
  summary: 'Record what becomes of findings: fixed, deferred, dismissed, or settled by a decision',
  effect: 'write',
  args: { ids: optional(many(text('The ids of the findings, apart or joined by commas'))) },
  flags: {
    as: choice('What becomes of them', DISPOSITIONS),
    reason: optional(text('Why; needed for all but "fixed"')),
    open: toggle("In place of ids: all of a phase's open findings that fit the filters"),
    ...filters,
  },
  examples: [
    'findings dispose f_3fa9c1d2e4 --as deferred --reason "Waits for the payments phase"',
    'findings dispose --phase 2 --open --class human --as decision --reason "The user tried it on a phone"',
  ],
  run({ ids = [], as, reason = '', open, ...filter }, { tree, project }) {
    const named = ids.flatMap((word) => word.match(/[^\s,[\]]+/g) ?? []);
    if (open ? named.length > 0 || !filter.phase : named.length === 0)
      throw new UsageError(
        'It is not clear which findings are meant.',
        'Give their ids, or else --phase N --open.',
      );
    if (as !== 'fixed' && !reason)
      throw new UsageError(
        `--as ${as} needs a reason.`,
        'Add --reason "why", for whoever reads the ledger later.',
      );
    if (filter.phase) requirePhase(tree, filter.phase);
    const findings = open
      ? selectUnsettled(tree, filter)
      : [...new Set(named.map((id) => requireFinding(tree, id)))];
    if (findings.length === 0) {
      throw new PanError('nothing_open', `Phase ${filter.phase} has no open finding of that kind.`, {
        remedy: `Run "pan-tools findings list --phase ${filter.phase} --raw". A report's findings are there once "pan-tools findings record" has entered it.`,
      });
    }
    const hashOf = fileHasher(project);
    const rows = findings.map((finding): DispositionRow => {
      const row = { kind: 'disposition', id: finding.id, disposition: as, reason: oneLine(reason) } as const;
      return as === 'dismissed' ? { ...row, file_sha: hashOf(finding) } : row;
    });
    appendFindingRows(tree, rows, timestamp());
    return {
      contract,
      disposed: rows.map(({ id }) => id),
      count: rows.length,
      disposition: as,
      reason: reason || null,
    };
  },
  raw: ({ count, disposition }) => `${counted(count, 'finding')}: ${disposition}`,
});

const debt = defineVerb({
  name: 'findings debt',
  summary: "List a milestone's deferred and open findings, phase by phase",
  effect: 'read',
  flags: { milestone: optional(text('The milestone; by default the current one')) },
  examples: ['findings debt --raw', 'findings debt --milestone v1.0'],
  run({ milestone }, { tree }) {
    const { findings, malformed } = readFindings(tree);
    const current = currentMilestone(tree)?.version;
    const isCurrent = !milestone || versionKey(milestone) === versionKey(current ?? '');
    const phases = new Set(isCurrent ? milestonePhases(tree).map(({ id }) => id) : []);
    return { contract, ...debtOf(findings, milestone ?? current, phases), malformed };
  },
  raw: (result) => withMalformed(describeDebt(result), result.malformed),
});

const suppressions = defineVerb({
  name: 'findings suppressions',
  summary: 'List the dismissed findings that are kept out of later verdicts while their files are unchanged',
  effect: 'read',
  flags: { phase: optional(phaseId('Only those that hold in this phase')), agent: filters.agent },
  examples: ['findings suppressions --phase 2'],
  run({ phase, agent }, { tree, project }) {
    const { findings, malformed } = readFindings(tree);
    const learned = learnSuppressions(project, findings)
      .filter((one) => (!phase || appliesIn(one, phase)) && (!agent || one.agent === judgeNamed(agent)))
      .map((one) => ({ ...viewOf(one), scope: one.scope, active: one.active }));
    return {
      contract,
      suppressions: learned,
      active: learned.filter(({ active }) => active).length,
      malformed,
    };
  },
  raw: ({ active }) => String(active),
});

const prove = defineVerb({
  name: 'findings prove',
  summary:
    'Run, in a shell, a command that shows a finding: failing confirms it, and passing after that closes it',
  effect: 'external',
  args: { id: text('The finding') },
  flags: {
    command: optional(text('A command that fails while the fault is there; it is kept for later runs')),
    timeout: timeoutFlag,
  },
  examples: [
    'findings prove f_3fa9c1d2e4 --command "node --test test/loan.test.js"',
    'findings prove f_3fa9c1d2e4',
  ],
  async orchestrate({ id, command, timeout }, context) {
    return { contract, ...(await proveFinding(context, requireFinding(context.tree, id), timeout, command)) };
  },
  raw: ({ state }) => state,
  passes: ({ state }) => state === 'fixed',
});

export const verbs = [record, list, dispose, debt, suppressions, prove];
