// A plan's "Review Focus": the few places where it is most likely to go wrong, each with the test that would show it.
import type { Plan } from '../../../planning/plan';
import { listItems, outerItems, wholeItemText } from '../../../text/list-items';
import { findSection, proseLines } from '../../../text/markdown';
import type { Problems } from './problems';

const MAX_ITEMS = 5;
const FORM =
  'Write up to five items such as "- Task 1: an empty list (test: test/list.test.js)", or "None — <reason>".';
const NONE = /^\W{0,6}none\b\W*(.*)/i;
const NAMES_A_TEST = /(?:\b|_)(?:tests?|spec)(?:\b|_)|[a-z]Tests?\b|\bTest[A-Z]/i;

/** `opening` is its first line, which counts where it has no list. */
export function readReviewFocus(plan: Plan): { items: string[]; opening: string } | undefined {
  const section = findSection(plan, 'Review Focus');
  if (!section) return undefined;
  // The section may be followed by the plan's tags rather than by a heading.
  const tag = proseLines(plan, section).find(({ text }) => /^<\/?[a-z_]+[ >]/.test(text));
  const range = { from: section.from, to: tag?.index ?? section.to };
  const items = outerItems(listItems(plan, range)).map((item) => wholeItemText(plan, item));
  return { items, opening: proseLines(plan, range)[0]?.text ?? '' };
}

export function reviewFocusProblems(plan: Plan): Problems {
  const focus = readReviewFocus(plan);
  if (!focus) return { errors: [`It has no "## Review Focus". ${FORM}`], warnings: [] };
  const { items, opening } = focus;
  const reason = items.length > 1 ? undefined : NONE.exec(items[0] ?? opening)?.[1];
  if (reason !== undefined)
    return {
      errors: reason ? [] : ['Its Review Focus says "None" without a reason. Write "None — <reason>".'],
      warnings: [],
    };

  const errors = items.length === 0 ? [`Its Review Focus is empty. ${FORM}`] : [];
  if (items.length > MAX_ITEMS)
    errors.push(`Its Review Focus has ${items.length} items. Keep the ${MAX_ITEMS} that matter most.`);
  items.forEach((item, index) => {
    const problem = (text: string): number => errors.push(`Review Focus item ${index + 1} ${text}`);
    const task = /\btasks? (\d+)/i.exec(item)?.[1];
    if (!task && plan.tasks.length > 0) problem('names no task. Say which, as in "Task 1".');
    if (task && (Number(task) < 1 || Number(task) > Math.max(plan.tasks.length, 1)))
      problem(`names Task ${task}, which the plan does not have.`);
    if (!NAMES_A_TEST.test(item))
      problem('names no test. Add the test that would catch it, as in "(test: …)".');
  });
  return { errors, warnings: [] };
}
