// Finds where a line refers to a phase without the word "Phase": plan ids, file names, folders, arrows.
import { parseFolderName } from '../phase-folders';
import { PHASE_NUMBER, type PhaseId, toPhaseId } from '../phase-id';
import { isMarkedRemoved, isQuantity, matchAt, numberAt, type WrittenNumber } from '../phase-lists';
import type { Fate } from './renumbering';

type Fates = ReadonlyMap<PhaseId, Fate>;

// Not the tail of a date, a version, a time or an id such as REQ-07-01.
const HYPHENATED = new RegExp(
  String.raw`(?:(?<![\w+$-]|\w[.:])|(?<=\bphase-))(${PHASE_NUMBER})(?=-([^\s/\\"'\x60()<>[\]|,;:*]{1,200}))`,
  'gi',
);
const PLAN_NUMBER = /^(\d{2,3}[a-z]?)(?![\w%]|\.\d|-\d{4})/i;
const PLAN_FILE = /^\d+[a-z]?-(?:plan|summary)\b/i;
const PHASE_FILE =
  /^(?:plan|summary|context|research|verification|validation|uat|review|design|record|roadmap-slice)\.md$/i;
const PARENT = /([^\s/\\"'`()<>[\]|,;:*@]*)[/\\]$/;
const MAX_PATH = 200;

/** Numbers that start a plan's id, or the name of a phase's file or folder. */
export function namesIn(text: string, fates: Fates): WrittenNumber[] {
  const found: WrittenNumber[] = [];
  for (const { index: start, 1: number = '', 2: rest = '' } of text.matchAll(HYPHENATED)) {
    const written = { id: toPhaseId(number), number, start, end: start + number.length };
    const fate = fates.get(written.id);
    if (!fate || isMarkedRemoved(text, written.end) || isElsewhere(text, written, fate)) continue;
    if (isOwnName(text, written, rest.toLowerCase().replace(/\.$/, ''), fate)) found.push(written);
  }
  return found;
}

/** "10-12" may as well be a span of days, so only a plan that the phase really has is taken for one. */
function isOwnName(text: string, { number, end }: WrittenNumber, rest: string, fate: Fate): boolean {
  if (fate.slugs.includes(rest) || fate.files.has(`${number.toLowerCase()}-${rest}`)) return true;
  if (PLAN_FILE.test(rest) || PHASE_FILE.test(rest)) return true;
  const plan = PLAN_NUMBER.exec(rest)?.[1];
  if (!plan || !fate.plans.has(toPhaseId(plan))) return false;
  return plan.startsWith('0') || !isQuantity(text, end + 1 + plan.length);
}

/** A path into the source, an archive or another track names a file that is not being renamed. */
function isElsewhere(text: string, { id, start }: WrittenNumber, fate: Fate): boolean {
  const path =
    text
      .slice(Math.max(start - MAX_PATH, 0), start)
      .split(/\s/)
      .at(-1) ?? '';
  const parent = PARENT.exec(path)?.[1];
  if (parent === undefined) return false;
  const folder = parseFolderName(parent);
  if (/\bmilestones[/\\]|:\/\//i.test(path)) return true;
  // Another plan's id before the slash makes a list, not a path.
  if (folder && /^\d+[a-z]?$/i.test(folder.slug)) return false;
  if (folder)
    return folder.id !== id || (folder.slug !== '' && !fate.slugs.includes(folder.slug.toLowerCase()));
  return !/^(?:phases|\.{0,2})$/i.test(parent);
}

const ARROW = String.raw`\*{0,2} ?(?:→|->|=>) ?\*{0,2}`;
const NUMBER_START = /(?<![\w.-])(?=[a-z]?\d)[a-z\d]/gi;
const ARROW_AFTER = new RegExp(ARROW, 'y');
const ARROW_BEFORE = new RegExp(`${ARROW}$`);

/** The numbers of an order of execution: "1 → 2 → 2.1 → 3". */
export function chainIn(text: string): WrittenNumber[] {
  return [...text.matchAll(NUMBER_START)].flatMap(({ index }) => {
    const number = numberAt(text, index);
    if (!number || isMarkedRemoved(text, number.end) || /^-\d/.test(text.slice(number.end, number.end + 2)))
      return [];
    const isLinked =
      matchAt(ARROW_AFTER, text, number.end) ?? ARROW_BEFORE.exec(text.slice(Math.max(index - 8, 0), index));
    return isLinked ? number : [];
  });
}
