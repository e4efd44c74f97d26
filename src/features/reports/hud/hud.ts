// The HUD: the whole project on one page.
import { unlessDamaged } from '../../../error';
import { badge, dotted, prose } from '../../../page/components';
import { html } from '../../../page/html';
import { drawPanels, type Panel } from '../../../page/panels';
import { currentMilestone } from '../../../planning/current-milestone';
import { phaseDetails } from '../../../planning/phases';
import { clipped } from '../../../text/columns';
import type { ReadContext } from '../../../verb/context';
import { treeFlag } from '../../../verb/tree-flag';
import { requirementsContent } from '../panels/requirements';
import { spendContent } from '../panels/spend';
import type { View } from '../publish';
import { indexPath, linksTo } from '../report/places';
import { spending } from '../spend';
import { projectName } from '../standing';
import { commitsPanel, findingsPanel, worktreesPanel } from './activity';
import { armyPanel, campaignPanel } from './army';
import { type Board, readBoard } from './board';
import { attentionPanel, blockedPanel, costPanel, nextPanel, progressPanel } from './glance';
import { phasesPanel } from './phases';
import { roadmapPanel } from './roadmap';
import { autodevPanel } from './unattended';

/** In the order of the page. A panel with nothing to show leaves itself out. */
const PANELS: readonly Panel<Board>[] = [
  progressPanel,
  blockedPanel,
  costPanel,
  nextPanel,
  roadmapPanel,
  attentionPanel,
  autodevPanel,
  phasesPanel,
  findingsPanel,
  {
    id: 'spend',
    title: 'Spend',
    width: 'half',
    draw: ({ context }) => spendContent(spending(context.tree).rows),
  },
  {
    id: 'requirements',
    title: 'Requirements',
    draw: ({ requirements }) => requirementsContent(requirements, 10),
  },
  commitsPanel,
  armyPanel,
  campaignPanel,
  worktreesPanel,
];

export async function hudView(context: ReadContext, path: string): Promise<View> {
  const { tree } = context;
  const board = await readBoard(context, path);
  const { current } = board;
  const milestone = unlessDamaged(() => currentMilestone(tree));
  const goal = current && unlessDamaged(() => phaseDetails(tree, current).goal);
  return {
    title: projectName(tree),
    context: 'Project status',
    status:
      milestone &&
      badge(
        clipped([milestone.version, milestone.name].join(' ').trim(), 40),
        milestone.status === 'shipped' ? 'good' : 'active',
      ),
    lead:
      current &&
      dotted(html`<b>Phase ${current.number}: ${current.name}</b>`, goal && prose(clipped(goal, 180))),
    links: linksTo(tree, path, { Reports: indexPath(tree) }),
    panels: drawPanels(PANELS, board),
    madeBy: `pan-tools hud${treeFlag(tree.root)}`,
  };
}
