// The parameters that several focus verbs share.
import { choice, oneWord, optional, type Param, toggle } from '../../../verb/params';
import { CATEGORIES, MODES, SOURCES } from './categories';
import { LEAN_SCORE } from './items';

export function between(summary: string, least: number, most: number): Param<number> {
  return oneWord(
    'integer',
    `${summary}, ${least} to ${most}`,
    `a whole number from ${least} to ${most}`,
    (word) =>
      /^\d+$/.test(word) && Number(word) >= least && Number(word) <= most ? Number(word) : undefined,
  );
}

export const category = optional(choice('The kind of work', CATEGORIES));
export const source = optional(
  choice('Take the work from a scan, or from the roadmap and the requirements', SOURCES),
);
export const mode = optional(choice('How the budget is shared between priorities', MODES));
export const lean = toggle(`Leave out what scores under ${LEAN_SCORE}`);
