// What a branch must show before a person is asked to merge it. The engine checks; nobody's word is taken.
import { readConfig } from '../../../planning/config';
import type { PhaseId } from '../../../planning/phase-id';
import { allPhases, type Phase, requirePhase } from '../../../planning/phases';
import { askGit } from '../../../platform/git';
import { withPlace } from '../../../text/located';
import type { ReadContext } from '../../../verb/context';
import { gatherCodeEvidence } from '../../evidence/gate/gather';
import { gateSettings, judge } from '../../evidence/gate/judge';
import { readPapers } from '../../evidence/gate/papers';
import { letsThrough } from '../../evidence/gate/report';
import { type Branch, preflight } from './preflight';
import { inMergedCopy } from './trial';

export interface Findings {
  readonly checks: string[];
  readonly reasons: string[];
  readonly conflicts?: readonly string[];
  readonly breaks_tests?: true;
}

export async function examineBranch(
  context: ReadContext,
  branch: Branch,
  target: string,
  phase: PhaseId | undefined,
): Promise<Findings> {
  const { verdict, summary, files } = await preflight(context, target, [branch], undefined);
  if (verdict !== 'clean' && verdict !== 'no_test')
    return {
      checks: [],
      reasons: [summary],
      ...(files.length > 0 && { conflicts: files }),
      ...(verdict === 'branch_fails' && { breaks_tests: true }),
    };
  const { checks, reasons } = await gatePhases(context, branch, target, phase);
  return { checks: [summary, ...checks], reasons };
}

async function at<T>(
  context: ReadContext,
  commit: string,
  action: (copy: ReadContext) => Promise<T>,
): Promise<T> {
  const outcome = await inMergedCopy(context, commit, [], action);
  if ('clash' in outcome) throw new Error('A checkout with nothing merged into it has conflicts.');
  return outcome.result;
}

/** On the branch itself, where its verifications were made, and by the caller's settings. */
async function gatePhases(
  context: ReadContext,
  branch: Branch,
  target: string,
  named: PhaseId | undefined,
): Promise<Findings> {
  const completed = ({ tree }: ReadContext): Phase[] => allPhases(tree).filter(({ complete }) => complete);
  const fork = askGit(context.project, 'merge-base', target, branch.commit) ?? target;
  const before = await at(context, fork, (copy) => Promise.resolve(completed(copy)));
  const settings = gateSettings(readConfig(context.tree));
  return at(context, branch.commit, async (copy) => {
    // A branch may renumber a phase, so it is known by its name.
    const isOld = ({ slug }: Phase): boolean => before.some((old) => old.slug === slug);
    const phases = completed(copy).filter((phase) => phase.id !== named && !isOld(phase));
    const findings: Findings = { checks: [], reasons: [] };
    for (const phase of named ? [...phases, requirePhase(copy.tree, named)] : phases) {
      const papers = readPapers(copy.tree, phase);
      const verdict = judge(papers, await gatherCodeEvidence(copy, papers, { fresh: true }), settings);
      const faults = verdict.reasons.map((reason) => `Phase ${phase.number}: ${withPlace(reason)}`);
      if (verdict.ok) findings.checks.push(`Phase ${phase.number} passes its gate.`);
      findings[letsThrough(verdict) ? 'checks' : 'reasons'].push(...faults);
    }
    return findings;
  });
}
