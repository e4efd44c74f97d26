// The start of a phase's story: what it set out to do, its plans, and what was decided on the way.
import { orDamage, PanError } from '../../../error';
import {
  badge,
  code,
  detailed,
  dotted,
  empty,
  type Item,
  list,
  prose,
  table,
} from '../../../page/components';
import { graph } from '../../../page/graph';
import type { Content } from '../../../page/html';
import type { Panel } from '../../../page/panels';
import { spell } from '../../../content/spelling';
import { readDocument } from '../../../planning/document';
import { findPhaseFile } from '../../../planning/phase-folders';
import { leadingPhaseId } from '../../../planning/phase-id';
import { donePlanCount, type Phase, phaseDetails } from '../../../planning/phases';
import { type PhasePlan, readPhasePlans } from '../../../planning/plan';
import { movedDecisions } from '../../../planning/state/history';
import { readDecisions } from '../../../planning/state/lists';
import { readState } from '../../../planning/state/state';
import { readSummary } from '../../../planning/summary';
import type { Tree } from '../../../planning/tree';
import { clipped } from '../../../text/columns';
import { listItems, outerItems, wholeItemText } from '../../../text/list-items';
import { plainLabel } from '../../../text/markdown';
import { counted } from '../../../text/wording';
import { prerequisitesOf } from '../../lifecycle/plan/order';
import type { PhaseStory } from './story';

export const criteriaPanel: Panel<PhaseStory> = {
  id: 'criteria',
  title: 'Success criteria',
  draw({ context, phase }) {
    const { successCriteria } = phaseDetails(context.tree, phase);
    const items = successCriteria.map((text): Item => ({
      text: prose(text),
      tone: phase.complete ? 'good' : 'quiet',
    }));
    return items.length > 0 ? { body: list(items) } : undefined;
  },
};

/** The first paragraph of its objective, on one line. */
function purposeOf({ objective = '', id }: PhasePlan): string {
  const [opening = ''] = objective.trim().split(/\n\s*\n|\n(?=Purpose:|Output:)/);
  return clipped(opening.replace(/\s+/g, ' '), 320) || `Plan ${id}`;
}

function waves(phase: Phase, plans: readonly PhasePlan[]): Content {
  const edges = plans.flatMap((plan) =>
    prerequisitesOf(phase, plans, plan).map(({ id }) => ({ from: id, to: plan.id })),
  );
  const nodes = plans.map((plan) => ({
    id: plan.id,
    title: purposeOf(plan).replace(/[`*]/g, ''),
    detail: `${plan.id} · wave ${plan.wave}`,
    tone: plan.summaryPath ? ('good' as const) : ('quiet' as const),
    target: { id: `plan-${plan.id}` },
  }));
  return edges.length > 0 && graph('The order of the plans', nodes, edges);
}

export const plansPanel: Panel<PhaseStory> = {
  id: 'plans',
  title: 'Plans',
  draw({ context: { tree }, phase }) {
    const plans = readPhasePlans(tree, phase).sort((a, b) => a.wave - b.wave);
    if (plans.length === 0)
      return {
        body: phase.complete
          ? empty('No plans are on file.')
          : empty('Not planned yet.', spell(`/pan:plan-phase ${phase.number}`)),
      };
    const rows = plans.map((plan) => {
      const { summaryPath } = plan;
      const summary = summaryPath === undefined ? undefined : orDamage(() => readSummary(tree, summaryPath));
      return summary instanceof PanError
        ? { plan, outcome: summary.message, took: undefined }
        : { plan, outcome: summary?.oneLiner, took: summary?.duration };
    });
    return {
      note: dotted(
        `${donePlanCount(phase)} of ${plans.length} done`,
        counted(new Set(plans.map(({ wave }) => wave)).size, 'wave'),
      ),
      body: [
        waves(phase, plans),
        table({
          label: 'Plans by wave',
          rows,
          idOf: ({ plan }) => `plan-${plan.id}`,
          columns: [
            { title: 'Plan', cell: ({ plan }) => code(clipped(plan.id, 12)) },
            {
              title: 'Objective and outcome',
              kind: 'text',
              cell: ({ plan, outcome }) => detailed(prose(purposeOf(plan)), outcome && prose(outcome)),
            },
            { title: 'Wave', kind: 'number', cell: ({ plan }) => plan.wave },
            { title: 'Tasks', kind: 'number', cell: ({ plan }) => plan.tasks.length },
            { title: 'Took', kind: 'number', cell: ({ took }) => took && clipped(took, 12) },
            {
              title: 'Status',
              cell: ({ plan }) => (plan.summaryPath ? badge('Done', 'good') : badge('To do')),
            },
          ],
        }),
      ],
    };
  },
};

/** The items under a "Decisions" heading in the phase's context or design. */
function decidedBeforehand(tree: Tree, phase: Phase, kind: string): Item[] {
  const path = findPhaseFile(tree, phase.folder, kind);
  const document = path === undefined ? undefined : readDocument(tree, path);
  const section = document?.sections.find(
    ({ title, level }) => level > 1 && /\bdecisions$/.test(plainLabel(title)),
  );
  if (!document || !section) return [];
  return outerItems(listItems(document, section)).map((item) => ({
    text: prose(wholeItemText(document, item)),
    aside: kind,
  }));
}

export const decisionsPanel: Panel<PhaseStory> = {
  id: 'decisions',
  title: 'Decisions',
  draw({ context: { tree }, phase }) {
    // The state of today says nothing of an archived phase that had the same number.
    const state = phase.folder?.archivedIn ? undefined : readState(tree);
    const logged = (state ? [...movedDecisions(tree), ...readDecisions(state)] : []).filter(
      (one) => leadingPhaseId(one.phase ?? '') === phase.id,
    );
    const inPlans = phase.plans.flatMap(({ id, summaryPath }) =>
      (summaryPath ? readSummary(tree, summaryPath).keyDecisions : []).map((text) => ({ id, text })),
    );
    const items = [
      ...['context', 'design'].flatMap((kind) => decidedBeforehand(tree, phase, kind)),
      ...inPlans.map(({ id, text }) => ({ text: prose(text), aside: `plan ${id}` })),
      ...logged
        .filter(({ summary }) => !inPlans.some(({ text }) => text.startsWith(summary)))
        .map(({ summary, rationale }) => ({ text: prose(summary), detail: rationale && prose(rationale) })),
    ];
    return items.length > 0
      ? { note: counted(items.length, 'decision'), body: list(items, { shown: 8 }) }
      : undefined;
  },
};
