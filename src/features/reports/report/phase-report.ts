// One phase's story, from its goal to its evidence.
import { unlessDamaged } from '../../../error';
import { dotted, prose } from '../../../page/components';
import { drawPanels, type Panel } from '../../../page/panels';
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import { type Phase, phaseDetails } from '../../../planning/phases';
import { findRequirement } from '../../../planning/requirements';
import { readPhaseVerification } from '../../../planning/verification';
import { commitNamed } from '../../../platform/git-objects';
import type { ReadContext } from '../../../verb/context';
import { treeFlag } from '../../../verb/tree-flag';
import { contentFingerprint } from '../../evidence/changes/fingerprint';
import { awaitsGate, gateOnPapers, wholeGate } from '../gate-standing';
import { requirementsContent, tracedRequirements } from '../panels/requirements';
import { spendContent } from '../panels/spend';
import type { View } from '../publish';
import { spending } from '../spend';
import { completionDate, milestoneOf, projectName, statusBadge } from '../standing';
import { commitsPanel, filesPanel, phaseCommits } from './changes';
import { evidencePanel, findingsPanel, gatePanel } from './evidence';
import { OUTCOME_PANELS } from './outcome';
import type { PhaseStory } from './story';
import { criteriaPanel, decisionsPanel, plansPanel } from './work';

const PANELS: readonly Panel<PhaseStory>[] = [
  ...OUTCOME_PANELS,
  criteriaPanel,
  plansPanel,
  decisionsPanel,
  filesPanel,
  commitsPanel,
  {
    id: 'requirements',
    title: 'Requirements',
    draw: ({ requirements }) => requirementsContent(requirements, 12),
  },
  gatePanel,
  evidencePanel,
  findingsPanel,
  {
    id: 'spend',
    title: 'Spend',
    width: 'half',
    draw: ({ context, phase }) =>
      spendContent(spending(context.tree).rows.filter((row) => row.phase === phase.id)),
  },
];

/** Once later work has changed the code, the checks on the code would judge that work and not this phase's. */
function isCodeItsOwn(context: ReadContext, phase: Phase): boolean {
  if (!phase.complete) return awaitsGate(phase);
  const verified = commitNamed(context.project, readPhaseVerification(context.tree, phase)?.verifiedCommit);
  return verified !== undefined && contentFingerprint(context, verified) === contentFingerprint(context);
}

export async function phaseReport(context: ReadContext, phase: Phase): Promise<View> {
  const { tree } = context;
  const story: PhaseStory = {
    context,
    phase,
    gate: unlessDamaged(() => isCodeItsOwn(context, phase))
      ? await wholeGate(context, phase)
      : gateOnPapers(tree, phase),
    requirements: await tracedRequirements(context, (document) =>
      phaseRequirementIds(tree, phase).flatMap((id) => findRequirement(document, id) ?? []),
    ),
    commits: unlessDamaged(() => phaseCommits(context, phase)) ?? [],
  };
  const [goal, closed] = [unlessDamaged(() => phaseDetails(tree, phase).goal), completionDate(tree, phase)];
  return {
    title: `Phase ${phase.number}: ${phase.name}`,
    context: dotted(projectName(tree), milestoneOf(phase), closed && `closed ${closed}`),
    status: statusBadge(phase),
    lead: goal && prose(goal),
    panels: drawPanels(PANELS, story),
    madeBy: `pan-tools report phase ${phase.number}${treeFlag(tree.root)}`,
  };
}
