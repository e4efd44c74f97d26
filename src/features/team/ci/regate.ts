// The gate once more, for each phase that a change marks complete.
import type { Config } from '../../../planning/config';
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import type { Phase } from '../../../planning/phases';
import { findRequirement, readRequirements } from '../../../planning/requirements';
import { git } from '../../../platform/git';
import { isAncestor } from '../../../platform/git-objects';
import type { OutsideContext, ReadContext } from '../../../verb/context';
import { assumeBase } from '../../evidence/changes/base';
import { listFiles } from '../../evidence/changes/listing';
import type { RequirementRow } from '../../evidence/formats/check-report';
import { type Forcing, forcingOf } from '../../evidence/gate/forced';
import { gatherCodeEvidence } from '../../evidence/gate/gather';
import { gateSettings, judge } from '../../evidence/gate/judge';
import { readPapers } from '../../evidence/gate/papers';
import type { GateVerdict } from '../../evidence/gate/verdict';
import { testsLeftOut } from '../../evidence/integrity/not-run';
import { traceRequirements } from '../../evidence/requirements/traceability';
import type { gatherTests } from '../../evidence/testing/gather-tests';
import { inScratchCopy } from '../../evidence/testing/scratch-copy';
import type { Change } from './change';
import { completedSince } from './completed';
import { type Extent, extentsOf, reread } from './extent';
import { makeRuns, type Runs, weighRuns } from './own-runs';

export interface GatedPhase extends GateVerdict {
  readonly name: string;
  readonly track: string | null;
  /** The commits between which its work was read. */
  readonly from: string;
  readonly until: string;
  readonly forced: Forcing | null;
  readonly requirements: readonly RequirementRow[];
}

export async function regate(
  context: OutsideContext,
  change: Change,
  baseConfig: Config,
): Promise<(Extent & { readonly verdict: GateVerdict })[]> {
  const { project, dryRun } = context;
  const extents = extentsOf(context, change, completedSince(context, change.start));
  const [first] = extents.toSorted((a, b) => (isAncestor(project, a.from, b.from) ? -1 : 1));
  if (!first) return [];
  const runs = dryRun ? undefined : await makeRuns(context, baseConfig, first.phase, first.from);
  const judged = [];
  for (const extent of extents) {
    const gate = (place: ReadContext): Promise<GateVerdict> =>
      gateOne(place, context, extent, baseConfig, runs);
    const verdict = await (extent.until ? atCommit(context, extent.until, gate) : gate(reread(context)));
    judged.push({ ...extent, verdict });
  }
  return judged;
}

/** With what a reviewer is shown beside each verdict. */
export async function gateCompleted(
  context: OutsideContext,
  change: Change,
  baseConfig: Config,
): Promise<GatedPhase[]> {
  const { tree } = context;
  const gated: GatedPhase[] = [];
  for (const { phase, from, until, verdict } of await regate(context, change, baseConfig))
    gated.push({
      ...verdict,
      name: phase.name,
      track: tree.root.track ?? null,
      from,
      until: until ?? change.head,
      forced: forcingOf(tree, phase) ?? null,
      requirements: await requirementRows(context, phase),
    });
  return gated;
}

/** With the code of `commit`, and the planning tree of now. */
function atCommit<T>(
  context: ReadContext,
  commit: string,
  action: (then: ReadContext) => Promise<T>,
): Promise<T> {
  return inScratchCopy(context, commit, (project) => {
    git(project, 'update-ref', '--no-deref', 'HEAD', commit);
    return action({ ...reread(context, listFiles(context, commit)), project });
  });
}

async function gateOne(
  context: ReadContext,
  head: ReadContext,
  extent: Extent,
  config: Config,
  runs: Runs | undefined,
): Promise<GateVerdict> {
  const { phase, from, until, freshness } = extent;
  assumeBase(context, phase, from);
  const papers = readPapers(context.tree, phase);
  const testsOf: typeof gatherTests | undefined =
    runs && (async (_, __, { moved }) => weighRuns(runs, moved));
  const code = await gatherCodeEvidence(context, papers, { recallOnly: !runs, config }, testsOf);
  // The tests ran on HEAD, which is what gets merged, so only those that HEAD still has can have been left out.
  const [then, now] = [code.tests.before?.report, code.tests.run?.report];
  const leftOut =
    until && then && now && code.leftOut.length > 0 ? testsLeftOut(head, then, now, []) : code.leftOut;
  return judge(papers, { ...code, freshness, leftOut }, gateSettings(config));
}

async function requirementRows(context: OutsideContext, phase: Phase): Promise<RequirementRow[]> {
  const document = readRequirements(context.tree);
  const ids = phaseRequirementIds(context.tree, phase);
  const wanted = ids.flatMap((id) => findRequirement(document, id) ?? []);
  const traces = document ? await traceRequirements(context, document, wanted, !context.dryRun) : [];
  return ids.map((written) => {
    const { id = written, text = '' } = findRequirement(document, written) ?? {};
    return { id, text, result: 'unmapped', tests: [], ...traces.find((trace) => trace.id === id) };
  });
}
