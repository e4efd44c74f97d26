// Keeps the lines that name a milestone true: which phases it has, and that it has shipped.
import { type Edit, insert, replace } from '../../text/edits';
import { oneLine, withLineEnding } from '../../text/lines';
import { itemRange, listItems, outerItems, parseListItem, setBox } from '../../text/list-items';
import { appendBlock, findSection, insertAfter, ownRange } from '../../text/markdown';
import { compareVersions } from '../../text/versions';
import { type PhaseId, spelledLike, wholePart } from '../phase-id';
import { type Member, membersIn, renderPhaseList } from '../phase-lists';
import { leadingMarker, OPEN_SYMBOL } from './markers';
import { findClaim, findStatedStatus, parseMilestoneLabel } from './milestone-label';
import type { MilestoneLine } from './milestone-lines';
import { type Milestone } from './milestones';
import { entity } from './phase-title';
import { type Roadmap, shippedBlockLines } from './roadmap';

export interface Shipment {
  readonly version: string;
  readonly name: string | undefined;
  readonly date: string;
  readonly phases: readonly PhaseId[];
  readonly leftOut: readonly PhaseId[];
}

/** The members of a line's "Phases 5-8", with their spans in the line. */
function claimedIn({ line }: MilestoneLine): Member[] {
  const { start = 0, end = 0 } = findClaim(line.text) ?? {};
  return membersIn(line.text.slice(0, end)).filter((member) => member.start >= start);
}

/** Turns "Phases 5-8" into "Phases 5-9" when phase 9 joins the milestone. */
export function extendClaims(milestone: Milestone, id: PhaseId): Edit[] {
  return milestone.lines.flatMap((own) => {
    const member = claimedIn(own).at(-1);
    if (!member || own.phases.includes(id)) return [];
    const { first, last, word, end } = member;
    const at = (offset: number): number => own.line.start + offset;
    const number = spelledLike(id, first.number);
    const follows = wholePart(last.id) === Number(id) - 1;
    if (follows && first !== last) return [replace({ start: at(last.start), end: at(end) }, number)];
    const plural =
      word && /^phase$/i.test(own.line.text.slice(word.start, word.end)) ? [insert(at(word.end), 's')] : [];
    return [...plural, insert(at(end), `${follows ? '-' : ', '}${number}`)];
  });
}

/** Marks every line of the milestone as shipped. Its bullet, which is added if need be, says with which phases. */
export function shipEdits(roadmap: Roadmap, milestone: Milestone | undefined, shipment: Shipment): Edit[] {
  const lines = milestone?.lines ?? [];
  const bullet = lines.find(({ kind }) => kind === 'bullet');
  return [
    ...(bullet
      ? claimEdits(bullet, shipment)
      : [addBullet(roadmap, shipment.version, shippedLine(shipment))]),
    ...lines.flatMap((own) =>
      own.status === 'shipped' ? [] : statusEdits(own, shipment.date, own.name === milestone?.name),
    ),
  ];
}

function endOfLabel({ line }: MilestoneLine): number {
  const closing = line.text.search(/<\/summary>/i);
  return line.start + (closing < 0 ? line.text : line.text.slice(0, closing)).trimEnd().length;
}

/** A heading such as "v1.0 coverage" is only about the milestone, and is not given a status. */
function statusEdits(own: MilestoneLine, date: string, bearsItsName: boolean): Edit[] {
  const { line, kind } = own;
  const box = parseListItem(line)?.box;
  const symbol = OPEN_SYMBOL.exec(line.text);
  const stated = findStatedStatus(line.text);
  const at = (start: number, end: number): { start: number; end: number } => ({
    start: line.start + start,
    end: line.start + end,
  });
  const edits = [
    ...(box ? setBox(box, true) : []),
    ...(symbol ? [replace(at(symbol.index, symbol.index + symbol[0].length), '✅')] : []),
  ];
  if (!stated)
    return kind === 'title' || (kind !== 'bullet' && !bearsItsName)
      ? edits
      : [...edits, insert(endOfLabel(own), ` (shipped ${date})`)];
  const old = line.text.slice(stated.start, stated.end);
  if (leadingMarker(old) === 'done') return edits;
  const word = old === old.toUpperCase() ? 'SHIPPED' : old === old.toLowerCase() ? 'shipped' : 'Shipped';
  return [...edits, replace(at(stated.start, stated.end), `${word} ${date}`)];
}

const leftOutRemark = (ids: readonly PhaseId[]): string =>
  ids.length > 0 ? ` (without ${renderPhaseList(ids, 'every')})` : '';

function claimEdits(bullet: MilestoneLine, { phases, leftOut }: Shipment): Edit[] {
  const claimed = new Set<unknown>(bullet.phases);
  const isCovered = phases.every((id) => claimed.has(id) || claimed.has(String(wholePart(id))));
  const members = claimedIn(bullet);
  const [start, end] = [members[0]?.word?.start, members.at(-1)?.end];
  const unsaid = leftOut.filter((id) => !bullet.leftOut.includes(id));
  const remark = unsaid.length > 0 ? [insert(endOfLabel(bullet), leftOutRemark(unsaid))] : [];
  if (isCovered) return remark;
  const list = renderPhaseList([...bullet.phases, ...phases]);
  return start === undefined || end === undefined
    ? [insert(endOfLabel(bullet), ` - ${list}`), ...remark]
    : [replace({ start: bullet.line.start + start, end: bullet.line.start + end }, list), ...remark];
}

/** A user's name for a milestone, written so that no part of it reads as a status or as its phases. */
function escapeMilestoneName(written: string): string {
  const name = oneLine(written);
  const readsBack = parseMilestoneLabel(`**v1.0 ${name}** - Phase 1`)?.name === name;
  return readsBack ? name : name.replace(/[^\p{L}\p{N} ]|(?<=roadma)p/giu, entity);
}

/** A bullet for a milestone that has just begun, and a heading for its phases to go under. */
export function openMilestoneEdits(
  roadmap: Roadmap,
  { version, name, goal }: Record<'version' | 'name' | 'goal', string>,
): Edit[] {
  const title = `${version} ${escapeMilestoneName(name)}`;
  const block = `## 🚧 ${title} (In Progress)\n\n**Milestone Goal:** ${oneLine(goal)}`;
  const closing = findSection(roadmap, 'Progress', 'Backlog');
  return [
    addBullet(roadmap, version, `🚧 **${title}** (in progress)`),
    closing && closing.level <= 2 && !shippedBlockLines(roadmap).has(closing.heading.index)
      ? insert(closing.heading.start, withLineEnding(`${block}\n\n`, roadmap.lineEnding))
      : appendBlock(roadmap, roadmap, block),
  ];
}

function shippedLine({ version, name, date, phases, leftOut }: Shipment): string {
  const title = name ? `${version} ${escapeMilestoneName(name)}` : version;
  const claim = phases.length > 0 ? ` - ${renderPhaseList(phases)}` : '';
  return `✅ **${title}**${claim} (shipped ${date})${leftOutRemark(leftOut)}`;
}

function addBullet(roadmap: Roadmap, version: string, text: string): Edit {
  const list = findSection(roadmap, 'Milestones');
  if (!list) {
    const next = roadmap.sections.find(({ level }) => level > 1);
    const block = `${'#'.repeat(next?.level ?? 2)} Milestones\n\n- ${text}`;
    return next
      ? insert(next.heading.start, withLineEnding(`${block}\n\n`, roadmap.lineEnding))
      : appendBlock(roadmap, roadmap, block);
  }
  const items = outerItems(listItems(roadmap, ownRange(roadmap, list))).flatMap((item) => {
    const label = parseMilestoneLabel(item.text);
    return label ? { item, version: label.version } : [];
  });
  const [first, last] = [items[0], items.at(-1)];
  if (!first || !last) return insertAfter(roadmap, list.heading, `\n- ${text}`);
  const direction = compareVersions(first.version, last.version) > 0 ? -1 : 1;
  const following = items.find((other) => direction * compareVersions(other.version, version) > 0);
  const line = `${first.item.bullet} ${text}`;
  return following
    ? insert(following.item.line.start, line + roadmap.lineEnding)
    : insertAfter(roadmap, roadmap.lines[itemRange(roadmap, last.item).to - 1] ?? last.item.line, line);
}
