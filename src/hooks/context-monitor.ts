// Asks for a checkpoint shortly before the host compacts. A figure would read as a countdown, and make a model wrap up early.
import { spell } from '../content/spelling';
import { type Hook, noteOf } from './hook';
import { runHook } from './run';

/** `room` is the share that is left before the compaction. The most urgent comes first. */
const LEVELS = [
  { key: 'context-critical', room: 0.25, when: 'Before your next step' },
  { key: 'context-low', room: 0.35, when: 'When you finish the step that you are on' },
] as const;

const ROUTINE =
  'PAN: this conversation will be compacted soon. That is routine, so do not hurry, skip steps or wrap up.';
const CHECKPOINT = {
  main:
    "record where the work stands with `pan-tools state record-session --stopped-at '<what is done, and what is next>'`, " +
    "and any decision that is not written down yet with `pan-tools state add-decision --summary '<it>'`. Then go on.",
  subagent:
    'put what you have finished or found on disk, in the way that your brief asks. Then go on, and after the compaction read your brief again.',
};

export const hook: Hook = {
  name: 'context-monitor',
  inProject({ event, memo }) {
    const use = event.context?.();
    if (!use || use.limit <= 0) return undefined;
    const reached = LEVELS.filter(({ room }) => 1 - use.used / use.limit <= room);
    const [level] = reached;
    // There is room again, so the next approach to the limit gets its notes too.
    if (!level) for (const { key } of LEVELS) memo.forget(key);
    const [isNews] = reached.map(({ key }) => memo.isFirst(key));
    if (!level || !isNews) return undefined;
    return noteOf(spell(`${ROUTINE} ${level.when}, ${CHECKPOINT[event.agent ? 'subagent' : 'main']}`));
  },
};

export const main = (): Promise<void> => runHook(hook);
