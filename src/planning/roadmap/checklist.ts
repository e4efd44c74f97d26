import { type Checkbox, type ListItem, parseListItem } from '../../text/list-items';
import { type Markdown, proseHolding } from '../../text/markdown';
import type { PhaseId } from '../phase-id';
import { PHASE_WORD } from '../phase-lists';
import { parseItemTitle, parsePhaseRange, type PhaseTitle } from './phase-title';
import type { PhaseSection } from './sections';

export interface PhaseItem extends ListItem {
  readonly box: Checkbox;
  readonly phase: PhaseTitle;
}

export interface Checklist {
  readonly items: readonly PhaseItem[];
  /** The members of ticked lines such as "Phase 3-6: all done". */
  readonly tickedRanges: ReadonlySet<PhaseId>;
}

const NAMES_A_PHASE = new RegExp(`\\[.?\\].{0,16}${PHASE_WORD}`, 'i');

function namesAPhase({ text, line }: ListItem): boolean {
  return text.startsWith('**Phase') || NAMES_A_PHASE.test(line.text.slice(0, 80));
}

export function readChecklist(document: Markdown, sections: readonly PhaseSection[]): Checklist {
  const items: PhaseItem[] = [];
  const tickedRanges = new Set<PhaseId>();
  let next = 0;
  for (const line of proseHolding(document, ']')) {
    while ((sections[next]?.to ?? Infinity) <= line.index) next++;
    // Inside a phase's section, a plain box is one of its tasks or criteria, whichever phase it mentions.
    const isInSection = (sections[next]?.from ?? Infinity) <= line.index;
    const item = isInSection && !line.text.includes('**') ? undefined : parseListItem(line);
    if (!item?.box || (isInSection && !item.text.startsWith('**')) || !namesAPhase(item)) continue;
    const phase = parseItemTitle(item.text);
    if (phase) items.push(Object.assign(item, { box: item.box, phase }));
    else if (item.box.ticked) for (const id of parsePhaseRange(item.text) ?? []) tickedRanges.add(id);
  }
  return { items, tickedRanges };
}
