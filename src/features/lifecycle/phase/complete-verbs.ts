import { PanError, UsageError } from '../../../error';
import { readConfig } from '../../../planning/config';
import { type Phase, requirePhase } from '../../../planning/phases';
import { editState, withListEntry } from '../../../planning/state/edit';
import { renderDecision } from '../../../planning/state/lists';
import type { EditableTree, Tree } from '../../../planning/tree';
import { renderView } from '../../../text/view';
import { counted } from '../../../text/wording';
import type { ReadContext } from '../../../verb/context';
import { optional, phaseId, text, toggle } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { forcedSummary } from '../../evidence/gate/forced';
import { gatherCodeEvidence } from '../../evidence/gate/gather';
import { gateSettings, judge } from '../../evidence/gate/judge';
import { noteVerdict } from '../../evidence/gate/last-refusal';
import { type Papers, readPapers } from '../../evidence/gate/papers';
import { gateView, letsThrough } from '../../evidence/gate/report';
import type { GateVerdict } from '../../evidence/gate/verdict';
import { programsEditedMeanwhile } from '../../evidence/testing/gather-tests';
import { optimizeUnasked } from '../../knowledge/memory/optimize';
import { commitBookkeeping } from '../../repo/bookkeeping';
import { dependenciesOf } from '../roadmap/slice';
import { closePhase } from './close';
import { writeReports } from './reports';

const complete = defineVerb({
  name: 'phase complete',
  summary:
    'Run the gate, tests included, and if it passes mark the phase complete and commit the planning tree',
  effect: 'external',
  args: { phase: phaseId('The phase') },
  flags: {
    force: toggle('Complete it although the gate refuses; needs --reason'),
    reason: optional(text('Why the gate is overridden. It is recorded as a decision')),
    fresh: toggle('Run the tests even if the engine has run them on this code'),
    noCommit: toggle('Leave the planning tree uncommitted'),
  },
  examples: ['phase complete 2', 'phase complete 2 --force --reason "The printer is away for repair"'],
  async orchestrate({ phase: id, force, reason, fresh, noCommit }, context) {
    if (force !== (reason !== undefined))
      throw new UsageError(
        '--force and --reason go together.',
        `Say why: pan-tools phase complete ${id} --force --reason "…"`,
      );
    const gathered = readPapers(context.tree, requirePhase(context.tree, id));
    const code = await gatherCodeEvidence(context, gathered, { fresh, recallOnly: context.dryRun });

    const closed = context.transact((tree) => {
      const papers = readPapers(tree, requirePhase(tree, id));
      refuseIfOutdated(context, gathered, tree, papers);
      const verdict = judge(papers, code, gateSettings(readConfig(tree)));
      noteVerdict(context, papers.phase, verdict);
      const forced = reason !== undefined && !verdict.ok;
      if (!forced && !letsThrough(verdict)) throw refusal(papers.phase, verdict);
      if (forced) recordOverride(tree, papers.phase, verdict, reason);
      const { ok, mode, reasons, facts, not_checked, warnings } = verdict;
      const gate = { ok, mode, reasons, facts, not_checked, warnings };
      return {
        ...closePhase(tree, id),
        forced,
        gate,
        memory_optimized: optimizeUnasked(tree, context.notify),
      };
    });
    for (const { number, complete: isComplete, setAside } of dependenciesOf(context.tree, gathered.phase))
      if (!isComplete && !setAside)
        context.notify(`Phase ${gathered.phase.number} depends on phase ${number}, which is still open.`);
    const reports = await writeReports(context, id);
    const subject = `docs(${gathered.phase.padded}): complete phase ${gathered.phase.number}`;
    const committed = noCommit
      ? { commit_hash: null }
      : commitBookkeeping(context, subject, [context.tree.root.treeDir]);
    return { ...closed, ...(reports.length > 0 && { reports }), ...committed };
  },
  short: ({ completed_phase, gate: { facts, reasons, not_checked, warnings }, reports }) => ({
    completed_phase,
    tests: facts.tests,
    reasons,
    not_checked,
    warnings,
    reports,
  }),
});

/** The tests ran outside the lock, and for long enough that someone may have changed what they were run on. */
function refuseIfOutdated(context: ReadContext, gathered: Papers, tree: Tree, papers: Papers): void {
  const sources = (of: Tree, { plans, verification }: Papers): Map<string, string | undefined> =>
    new Map(
      [readConfig(of), ...plans, ...(verification ? [verification] : [])].map(({ path, source }) => [
        path,
        source,
      ]),
    );
  const [then, now] = [sources(context.tree, gathered), sources(tree, papers)];
  const changed =
    [...then.keys(), ...now.keys()].find((path) => then.get(path) !== now.get(path)) ??
    programsEditedMeanwhile(context)[0];
  if (changed === undefined) return;
  throw new PanError('evidence_outdated', `${changed} changed while the gate was running.`, {
    remedy:
      'Run this again once nothing is editing the project. If the tests write that file, have git ignore it.',
    data: { file: changed },
  });
}

function refusal(phase: Phase, verdict: GateVerdict): PanError {
  const { reasons, facts, not_checked } = verdict;
  return new PanError(
    'phase_gate_refused',
    `Phase ${phase.number} is not done, for ${counted(reasons.length, 'reason')}.`,
    {
      remedy: `Follow each reason's remedy. Only if the user decides to close it regardless: pan-tools phase complete ${phase.number} --force --reason "why"`,
      data: { phase: phase.padded, reasons, facts, not_checked },
      raw: renderView(gateView(verdict)),
    },
  );
}

function recordOverride(tree: EditableTree, phase: Phase, { reasons }: GateVerdict, rationale: string): void {
  const summary = forcedSummary(reasons);
  editState(tree, withListEntry('decisions', renderDecision({ phase: phase.padded, summary, rationale })));
}

export const verbs = [complete];
