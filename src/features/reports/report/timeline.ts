// Every phase so far on one timeline: the index of the reports, or a bundle that holds them all.
import { unlessDamaged } from '../../../error';
import { badge, dotted, empty, type Item, list, prose, stats, subheading } from '../../../page/components';
import { html, link, type Target } from '../../../page/html';
import { chapter, drawPanels, type Panel } from '../../../page/panels';
import { donePlanCount, type Phase, phaseDetails } from '../../../planning/phases';
import type { Tree } from '../../../planning/tree';
import { groupBy } from '../../../text/groups';
import { counted } from '../../../text/wording';
import type { ReadContext } from '../../../verb/context';
import { treeFlag } from '../../../verb/tree-flag';
import { isOpen, phaseFindings } from '../../evidence/findings/ledger';
import { sumOf } from '../../telemetry/cost/spending';
import type { View } from '../publish';
import { amount, phaseSpend, spending } from '../spend';
import {
  completionDate,
  milestoneOf,
  phasesEver,
  phaseTitle,
  phaseTone,
  projectName,
  statusBadge,
} from '../standing';
import { phaseReport } from './phase-report';
import { hudPath, linksTo, pageLink, reportPath } from './places';

interface Timeline {
  readonly tree: Tree;
  readonly reportOf: (phase: Phase) => Target | undefined;
}

/** The phases that have a story to tell. */
export function reportedPhases(tree: Tree): Phase[] {
  return phasesEver(tree).filter(({ folder }) => folder);
}

const totalsPanel: Panel<Timeline> = {
  id: 'totals',
  title: 'So far',
  draw({ tree }) {
    const phases = phasesEver(tree);
    const total = (of: (phase: Phase) => number): number => phases.reduce((sum, phase) => sum + of(phase), 0);
    const dates = phases.flatMap((phase) => completionDate(tree, phase) ?? []).sort();
    const rows = unlessDamaged(() => spending(tree).rows) ?? [];
    return {
      body: stats([
        {
          label: 'Phases complete',
          value: `${total(({ complete }) => Number(complete))} of ${phases.length}`,
        },
        { label: 'Plans done', value: `${total(donePlanCount)} of ${total(({ plans }) => plans.length)}` },
        ...(rows.length > 0 ? [{ label: 'Spent', value: amount(sumOf(rows)) }] : []),
        ...(dates.length > 0 ? [{ label: 'Last phase closed', value: dates.at(-1) }] : []),
      ]),
    };
  },
};

function entryFor(phase: Phase, { tree, reportOf }: Timeline): Item {
  const open = unlessDamaged(() => phaseFindings(tree, phase).findings.filter(isOpen).length) ?? 0;
  const spend = unlessDamaged(() => phaseSpend(tree, phase));
  const goal = phaseDetails(tree, phase).goal;
  const figures = dotted(
    phase.plans.length > 0 && `${donePlanCount(phase)} of ${counted(phase.plans.length, 'plan')}`,
    spend && amount(spend),
  );
  return {
    text: html`<b>${link(reportOf(phase), phaseTitle(phase))}</b> ${statusBadge(phase)} ${open > 0 && badge(counted(open, 'open finding'), 'warn')}`,
    detail: goal && prose(goal),
    aside: html`${completionDate(tree, phase)}<small>${figures}</small>`,
    tone: phaseTone(phase),
  };
}

const timelinePanel: Panel<Timeline> = {
  id: 'timeline',
  title: 'Timeline',
  draw(timeline) {
    const milestones = [...groupBy(phasesEver(timeline.tree), milestoneOf)];
    const body = milestones.map(([version, phases]) => [
      milestones.length > 1 && subheading(version ?? 'In no milestone'),
      list(
        phases.map((phase) => entryFor(phase, timeline)),
        { timeline: true },
      ),
    ]);
    return { body: body.length > 0 ? body : empty('There are no phases yet.') };
  },
};

const chapterId = ({ id }: Phase): string => `phase-${id}`;

export async function timelineView(context: ReadContext, path: string, isBundle: boolean): Promise<View> {
  const { tree } = context;
  const chapters = [];
  for (const phase of (isBundle && unlessDamaged(() => reportedPhases(tree))) || [])
    chapters.push(chapter(chapterId(phase), await phaseReport(context, phase)));
  const reportOf = (phase: Phase): Target | undefined =>
    isBundle ? phase.folder && { id: chapterId(phase) } : pageLink(tree, path, reportPath(tree, phase));
  return {
    title: projectName(tree),
    context: 'Phase reports',
    links: isBundle ? [] : linksTo(tree, path, { HUD: hudPath(tree) }),
    panels: drawPanels([totalsPanel, timelinePanel], { tree, reportOf }),
    appendix: chapters,
    madeBy: `pan-tools report index${isBundle ? ' --bundle' : ''}${treeFlag(tree.root)}`,
  };
}
