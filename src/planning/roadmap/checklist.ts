import { type Checkbox, type ListItem, parseListItem } from '../../text/list-items';
import type { Markdown } from '../../text/markdown';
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

export function readChecklist(document: Markdown, sections: readonly PhaseSection[]): Checklist {
  const items: PhaseItem[] = [];
  const tickedRanges = new Set<PhaseId>();
  let next = 0;
  for (const line of document.lines) {
    if (!line.text.includes(']') || document.kinds[line.index] !== 'prose') continue;
    if (!NAMES_A_PHASE.test(line.text.slice(0, 80))) continue;
    const item = parseListItem(line);
    if (!item?.box) continue;
    while ((sections[next]?.to ?? Infinity) <= line.index) next++;
    // Inside a phase's section, a plain box is one of its tasks or criteria, whichever phase it mentions.
    if ((sections[next]?.from ?? Infinity) <= line.index && !item.text.startsWith('**')) continue;
    const phase = parseItemTitle(item.text);
    if (phase) items.push({ ...item, box: item.box, phase });
    else if (item.box.ticked) for (const id of parsePhaseRange(item.text) ?? []) tickedRanges.add(id);
  }
  return { items, tickedRanges };
}
