import { isDeepStrictEqual } from 'node:util';
import { isoTime } from '../../../platform/clock';
import { decide } from './decide';
import type { Decision } from './events';
import type { RunFolder } from './run-folder';
import { momentAt, workerTitle, workTitle } from './words';

export interface Replay {
  readonly run: string;
  readonly matches: boolean;
  readonly decisions: readonly {
    readonly at: string;
    readonly recorded: string;
    readonly replayed: string;
    readonly same: boolean;
  }[];
}

function inWords(decision: Decision): string {
  switch (decision.do) {
    case 'unit':
      return `${workTitle(decision.work)} by ${workerTitle(decision.host)} (${decision.route})`;
    case 'wait':
      return `wait until ${momentAt(decision.until)}`;
    case 'set_aside':
      return `set aside ${decision.need.phase ? `phase ${decision.need.phase}` : 'the project'} (${decision.need.why})`;
    case 'check_ci':
      return `check CI after phase ${decision.phase}`;
    case 'stop':
      return `stop (${decision.reason})`;
  }
}

/** What a decision comes to, without the wording, which a later version may improve. */
const gist = (decision: Decision): unknown[] => [
  inWords(decision),
  'work' in decision && decision.work.position,
  'until' in decision && decision.until,
];

/** Takes each decision again, from what the black box says was known at the time. It starts nothing. */
export function replay(folder: RunFolder): Replay {
  const decisions: Replay['decisions'][number][] = [];
  folder.readState((state, event) => {
    if (event.type !== 'decided') return;
    const again = decide(state, event.seen, event.at);
    const same = isDeepStrictEqual(gist(again), gist(event.decision));
    decisions.push({
      at: isoTime(event.at),
      recorded: inWords(event.decision),
      replayed: inWords(again),
      same,
    });
  });
  return { run: folder.id, matches: decisions.every(({ same }) => same), decisions };
}
