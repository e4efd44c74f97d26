// What a branch must show before a person is asked to merge it. The engine checks; nobody's word is taken.
import { readConfig } from '../../../planning/config';
import type { PhaseId } from '../../../planning/phase-id';
import { type Phase, requirePhase } from '../../../planning/phases';
import { askGit } from '../../../platform/git';
import { withPlace } from '../../../text/located';
import type { OutsideContext } from '../../../verb/context';
import { listFiles } from '../../evidence/changes/listing';
import { gatherCodeEvidence } from '../../evidence/gate/gather';
import { gateSettings, judge } from '../../evidence/gate/judge';
import { readPapers } from '../../evidence/gate/papers';
import { letsThrough } from '../../evidence/gate/report';
import type { GateVerdict } from '../../evidence/gate/verdict';
import { reread } from '../ci/extent';
import { regate } from '../ci/regate';
import { type Branch, preflight } from './preflight';
import { inMergedCopy } from './trial';

export interface Findings {
  readonly checks: string[];
  readonly reasons: string[];
  readonly conflicts?: readonly string[];
  readonly breaks_tests?: true;
}

interface Gated {
  readonly phase: Phase;
  readonly verdict: GateVerdict;
}

export async function examineBranch(
  context: OutsideContext,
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
  return findingsOf(summary, await gatePhases(context, branch, target, phase));
}

function findingsOf(tested: string, gated: readonly Gated[]): Findings {
  const findings: Findings = { checks: [tested], reasons: [] };
  for (const { phase, verdict } of gated) {
    const faults = verdict.reasons.map((reason) => `Phase ${phase.number}: ${withPlace(reason)}`);
    if (verdict.ok) findings.checks.push(`Phase ${phase.number} passes its gate.`);
    findings[letsThrough(verdict) ? 'checks' : 'reasons'].push(...faults);
  }
  return findings;
}

/** On the branch itself, where its verifications were made, as `ci check` would, and by the caller's settings. */
async function gatePhases(
  context: OutsideContext,
  { commit }: Branch,
  target: string,
  named: PhaseId | undefined,
): Promise<Gated[]> {
  const config = readConfig(context.tree);
  const start = askGit(context.project, 'merge-base', target, commit) ?? target;
  const outcome = await inMergedCopy(context, commit, [], async (checkout) => {
    const copy = { ...context, ...reread(checkout, listFiles(checkout, commit)) };
    const completed = await regate(copy, { ref: target, tip: target, start, head: commit }, config);
    if (!named || completed.some(({ phase }) => phase.id === named)) return completed;
    const papers = readPapers(copy.tree, requirePhase(copy.tree, named));
    const code = await gatherCodeEvidence(copy, papers, { fresh: true, config });
    return [...completed, { phase: papers.phase, verdict: judge(papers, code, gateSettings(config)) }];
  });
  if ('clash' in outcome) throw new Error('A checkout with nothing merged into it has conflicts.');
  return outcome.result;
}
