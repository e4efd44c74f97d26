// The latest unattended run: what it is doing or why it stopped, and what it has spent.
import { badge, dotted, list, notice, prose, stats } from '../../../page/components';
import { dollars, duration } from '../../../page/figures';
import type { Panel } from '../../../page/panels';
import { clipped } from '../../../text/columns';
import { headlineOf, wayOn } from '../../autonomy/autodev/dossier';
import { runStats, STATUS_TONES } from '../../autonomy/autodev/dossier-files';
import { outcomeWords, readLatestRun } from '../../autonomy/autodev/summary';
import { workerTitle, workTitle } from '../../autonomy/autodev/words';
import type { Board } from './board';

const STEPS = { read: 20, shown: 4 };

export const autodevPanel: Panel<Board> = {
  id: 'autodev',
  title: 'Unattended run',
  draw({ context }) {
    const run = readLatestRun(context.store);
    if (!run) return undefined;
    const tone = STATUS_TONES[run.status];
    const next = wayOn(run);
    const steps = run.ledger.slice(-STEPS.read).map((unit) => ({
      text: `#${unit.unit} ${workTitle(unit)}`,
      detail: `${workerTitle(unit.host)} ${outcomeWords(unit)}`,
      aside: dotted(duration(unit.ms), unit.usd > 0 && dollars(unit.usd)),
      tone: unit.advanced ? ('good' as const) : ('warn' as const),
    }));
    return {
      note: dotted(run.run, badge(run.status, tone)),
      body: [
        notice(tone, headlineOf(run), next && prose(next)),
        run.needs_person.map(({ detail }) => notice('warn', clipped(detail, 300))),
        stats(runStats(run)),
        steps.length > 0 && list(steps.reverse(), { shown: STEPS.shown, timeline: true }),
      ],
    };
  },
};
