// The four answers at the top of the HUD: where we are, what is blocked, what it has cost, what to do next.
import { spell } from '../../../content/spelling';
import { orDamage, PanError } from '../../../error';
import { command, dotted, figure, list, meter, prose, remark, segments } from '../../../page/components';
import { dollars } from '../../../page/figures';
import { link } from '../../../page/html';
import type { Panel } from '../../../page/panels';
import { setting } from '../../../planning/config';
import { measureProgress } from '../../../planning/progress';
import { groupBy } from '../../../text/groups';
import { counted } from '../../../text/wording';
import { nextMove } from '../../lifecycle/next/decide';
import { sumOf } from '../../telemetry/cost/spending';
import { amount, phaseSpend, spending } from '../spend';
import { phaseTitle, phaseTone } from '../standing';
import type { Board } from './board';

export const progressPanel: Panel<Board> = {
  id: 'progress',
  title: 'Progress',
  width: 'quarter',
  draw({ context: { tree }, forecast }) {
    const { percent, phases, completedPhases, completedPlans, totalPlans } = measureProgress(tree);
    const range = forecast?.eta_range;
    const detail = dotted(
      `${completedPhases} of ${counted(phases.length, 'phase')}`,
      totalPlans > 0 && `${completedPlans} of ${counted(totalPlans, 'plan')}`,
    );
    return {
      body: [
        figure({ value: `${percent}%`, detail }),
        phases.length > 0 &&
          segments(phases.map((phase) => ({ label: phaseTitle(phase), tone: phaseTone(phase) }))),
        range &&
          remark(
            `Expected ${range.earliest === range.latest ? `on ${range.latest}` : `${range.earliest} to ${range.latest}`}${forecast.stalled ? ', if work resumes today' : ''}`,
          ),
      ],
    };
  },
};

export const blockedPanel: Panel<Board> = {
  id: 'blocked',
  title: 'Blocked',
  width: 'quarter',
  draw({ obstacles }) {
    const [first] = obstacles;
    if (!first)
      return {
        body: figure({ value: 'Nothing', tone: 'good', detail: 'No blocker, question or serious finding' }),
      };
    const kinds = [...groupBy(obstacles, ({ kind }) => kind)].map(([kind, { length }]) =>
      counted(length, kind),
    );
    return {
      note: link({ id: 'attention' }, 'Details'),
      body: [
        figure({ value: obstacles.length, tone: 'bad', detail: dotted(...kinds) }),
        remark(prose(first.text)),
      ],
    };
  },
};

export const costPanel: Panel<Board> = {
  id: 'cost',
  title: 'Spent',
  width: 'quarter',
  draw({ context: { tree }, current, forecast }) {
    const { rows } = spending(tree);
    if (rows.length === 0)
      return { body: figure({ value: '–', tone: 'quiet', detail: 'No spending is recorded yet' }) };
    const own = current && phaseSpend(tree, current);
    const budget = setting(tree, 'cost.phase_budget_usd');
    const left = forecast?.cost_remaining;
    const share = own?.cost && budget ? own.cost / budget : undefined;
    return {
      body: [
        figure({
          value: amount(sumOf(rows)),
          detail:
            own &&
            `Phase ${current.number}: ${amount(own)}${budget ? ` of its ${dollars(budget)} budget` : ''}`,
        }),
        share !== undefined && meter(share, 1, share >= 1 ? 'bad' : 'active'),
        left && remark(`${dollars(left.low)} to ${dollars(left.high)} still to come`),
      ],
    };
  },
};

export const nextPanel: Panel<Board> = {
  id: 'next',
  title: 'Next',
  width: 'quarter',
  draw({ context }) {
    const move = orDamage(() => nextMove(context, undefined, undefined));
    const { command: line, reason } =
      move instanceof PanError
        ? { command: '/pan:health', reason: 'A planning file has to be mended first.' }
        : move;
    return { body: [line && command(spell(line)), remark(prose(reason))] };
  },
};

export const attentionPanel: Panel<Board> = {
  id: 'attention',
  title: 'Needs attention',
  draw({ obstacles }) {
    const items = obstacles.map(({ text, detail, phase, kind }) => ({
      text: prose(text),
      detail: detail && prose(detail),
      aside: dotted(kind, phase && `phase ${phase.number}`),
      tone: 'bad' as const,
    }));
    return items.length > 0 ? { body: list(items, { shown: 5 }) } : undefined;
  },
};
