import { join } from 'node:path';
import { UsageError } from '../../error';
import { sessionIds } from '../../planning/traces';
import { EditableTree, noTree } from '../../planning/tree';
import { transactElsewhere } from '../../store/elsewhere';
import { asNumber, jsonFileText, valueAt } from '../../text/data';
import { aligned, counted } from '../../text/wording';
import { integer, optional, text, toggle } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { countedSession } from '../telemetry/traces/sessions';
import { experimentSlug, harvestFolder, requireHarvest } from './harvests';
import { type Analysis, analyze, type Selection } from './optimize/analysis';
import { analysisText } from './optimize/analysis-text';
import { applyReport, readApplies, revertApply } from './optimize/applying';
import { analysisPath, listReports, reportPath, requireReport } from './optimize/reports';

interface Learned extends Analysis {
  readonly analysis_path: string;
  /** Where the optimizer is to write. An experiment's lessons are promoted instead. */
  readonly report_path: string | null;
  readonly harvest_path?: string;
}

function learnFrom(tree: EditableTree, selection: Selection): Learned {
  const analysis = analyze(tree, selection);
  const path = analysisPath(tree, analysis.session_id);
  tree.files.write(path, jsonFileText(analysis));
  return { ...analysis, analysis_path: path, report_path: reportPath(tree, analysis.session_id) };
}

const learn = defineVerb({
  name: 'optimize learn',
  aliases: ['learn'],
  summary: 'Rank the failures in the traces by how many agents met them, and count what each judge sent back',
  effect: 'write',
  tree: 'optional',
  flags: {
    session: optional(text('This trace session instead of the latest')),
    sessions: optional(integer('Pool this many of the latest sessions', 1)),
    experiment: optional(experimentSlug("A harvested experiment's sessions instead of this project's")),
  },
  examples: ['optimize learn --sessions 5 --raw', 'optimize learn --experiment csv-tool'],
  orchestrate({ session, sessions, experiment }, { tree, project, transact, notify, dryRun }): Learned {
    if (session && sessions)
      throw new UsageError('--session and --sessions cannot be used together.', 'Pass one of them.');
    if (!experiment && !tree.exists) throw noTree(tree.root);
    if (!experiment) return transact((own) => learnFrom(own, { session, sessions: sessions ?? 1 }));
    const root = requireHarvest(project, experiment);
    const learned = transactElsewhere({ ...root, notify }, { label: 'optimize learn', dryRun }, (files) =>
      learnFrom(new EditableTree(root, files), { session, sessions: sessions ?? Infinity }),
    );
    return {
      ...learned,
      analysis_path: join(root.projectDir, learned.analysis_path),
      report_path: null,
      harvest_path: harvestFolder(root),
    };
  },
  raw: (learned) =>
    `${analysisText(learned)}\n\n${learned.report_path ? `The report goes in ${learned.report_path}` : `The experiment's papers are in ${learned.harvest_path}`}`,
});

const apply = defineVerb({
  name: 'optimize apply',
  summary: "Record a report's suggestions for a person to act on; nothing that an agent reads is changed",
  effect: 'write',
  flags: { report: optional(text('The report, by its name or path (default: the latest)')) },
  examples: ['optimize apply --dry-run', 'optimize apply --report sess_auto_20270301-opt-report.md'],
  run: ({ report }, { tree, env }) => applyReport(tree, requireReport(tree, report), env),
  raw: ({ apply_id: id, applied, skipped, warnings }) =>
    [
      id ? `${id} recorded ${counted(applied.length, 'suggestion')}.` : 'Nothing was recorded.',
      ...applied.map(({ description, path }) => `  ${path}: ${description}`),
      ...skipped.map(({ description, reason }) => `  Skipped "${description}": ${reason}`),
      ...warnings,
    ].join('\n'),
});

const revert = defineVerb({
  name: 'optimize revert',
  summary: 'Take back exactly what an apply wrote, unless its files have changed since',
  effect: 'destructive',
  args: { applyId: optional(text('The id that the apply gave')) },
  flags: { last: toggle('The latest apply that still stands') },
  examples: ['optimize revert --last'],
  run({ applyId, last }, { tree }) {
    if (Boolean(applyId) === last)
      throw new UsageError('It is not clear which apply to revert.', 'Give either its id or --last.');
    return revertApply(tree, applyId);
  },
  raw: ({ reverted, files }) => `Reverted ${reverted} in ${files.join(', ')}.`,
});

const list = defineVerb({
  name: 'optimize list',
  summary: 'List the analyses and reports, newest first',
  effect: 'read',
  examples: ['optimize list --raw'],
  run(_, { tree }) {
    const reports = listReports(tree);
    return { reports, count: reports.length };
  },
  raw: ({ reports }) =>
    aligned(reports.map(({ modified, type, path }) => [modified.slice(0, 10), type, path])) || 'No reports.',
});

const stats = defineVerb({
  name: 'optimize stats',
  summary: 'Count the trace sessions, reports and applies',
  effect: 'read',
  examples: ['optimize stats'],
  run(_, { tree, notify }) {
    const sessions = sessionIds(tree).map((id) => countedSession(tree, id));
    const { applies, problems } = readApplies(tree);
    for (const problem of problems) notify(problem);
    const standing = applies.filter(({ isReverted }) => !isReverted);
    return {
      trace_sessions: sessions.length,
      total_events: sessions.reduce((sum, { event_count: count }) => sum + count, 0),
      total_errors: sessions.reduce(
        (sum, session) => sum + (asNumber(valueAt(session, ['type_counts', 'error'])) ?? 0),
        0,
      ),
      reports: listReports(tree).filter(({ type }) => type === 'report').length,
      apply_runs: applies.length,
      reverted_runs: applies.length - standing.length,
      suggestions: standing.flatMap(({ signatures }) => signatures).length,
    };
  },
  raw: (counts) =>
    aligned(Object.entries(counts).map(([name, count]) => [name.replace('_', ' '), String(count)])),
});

export const verbs = [learn, apply, revert, list, stats];
