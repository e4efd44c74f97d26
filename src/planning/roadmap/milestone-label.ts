// Reads "✅ **v1.0 Basics** - Phases 1-2 (shipped 2027-03-09)" and its many relatives.
import type { Span } from '../../text/edits';
import type { PhaseId } from '../phase-id';
import { phasesNamedIn } from '../phase-lists';
import {
  DASH,
  DATE,
  leadingMarker,
  type Marker,
  markersIn,
  STATUS_WORD,
  SYMBOL,
  symbolMarkers,
} from './markers';
import { unescapeName } from './phase-title';

export type MilestoneStatus = 'shipped' | 'current' | 'planned';

/** Version and name always come from one line. */
export interface MilestoneLabel {
  readonly version: string;
  readonly name: string | undefined;
  readonly status: MilestoneStatus | undefined;
  readonly date: string | undefined;
  /** The phases that the line says the milestone has. */
  readonly phases: readonly PhaseId[];
  /** The phases that it shipped without. They are still to be done. */
  readonly leftOut: readonly PhaseId[];
}

/** Where the version may stand. Only a line that is known to be a milestone's may leave out the "v". */
export type VersionPlace = 'leading' | 'leading-bare' | 'anywhere';

export const MAX_LABEL = 1000;

const VERSION = String.raw`v\d+(?:\.\d+)+(?:-(?!roadmap|phases|requirements|milestone)[a-z]+\.?\d*\b(?!\.md))?`;
const BARE_VERSION = String.raw`v?\d+(?:\.\d+)+|v\d+`;
const LEAD = String.raw`(?:${SYMBOL}|[\s*_~:(\[\])-]|\[[xX]\]|${STATUS_WORD}\b){0,16}?`;
const NAMED = String.raw`${VERSION}|(?<=milestone[\s:*]{1,5})(?:${BARE_VERSION})`;
const opening = (lead: string, version: string): RegExp =>
  new RegExp(String.raw`^(${lead})(?:milestone[\s:*]{1,5})?\b(${version})(?![\w.]*\w)`, 'i');
const OPENINGS: Readonly<Record<VersionPlace, RegExp>> = {
  leading: opening(LEAD, NAMED),
  'leading-bare': opening(LEAD, `${VERSION}|${BARE_VERSION}`),
  anywhere: opening('.{0,120}?', NAMED),
};
const MAY_NAME_VERSION = /v\d|milestone/i;
/** The usual form, with the same groups. The full patterns take a millisecond each to compile. */
const PLAIN_OPENING = /^(\*\*|)(?:Milestone )?(v\d+(?:\.\d+)+)(?=[: ]|$)/;

/** A status word that is a status, and not the start of a description such as "complete rewrite". */
const STATED_STATUS = String.raw`${STATUS_WORD}(?=[*_\]]{0,2}(?:\s?$|\s?[\d().,;:—–<]|\s-|\s?${SYMBOL}|\s(?:and|as of|in|locally|on|since|with|without)\b))`;
const STATED_PART = new RegExp(
  String.raw`(?:^|[(\[,;—–]|\s--?\s|\bstatus\W{1,3})\s?[*_]{0,2}(?:${SYMBOL}\s?)?(?:(?:milestone|now|code|fully) )?(${STATED_STATUS})`,
  'i',
);
const END_OF_NAME = new RegExp(
  String.raw`\*\*|\]|\s?[(\[]|\s?${SYMBOL}|\s${DASH}\s(?:phases?\s\d|${DATE}|(?:\w+\s)?${STATED_STATUS})`,
  'i',
);
/** "Phases 5-8" where a part of the line starts with it, and not in the middle of a description. */
const CLAIM = /(?<=(?:^|[^\w\s])\s?)\bphases?\s[a-z]?\d[^();:—]*(?:\(removed\))?/i;
const THROUGH = new RegExp(String.raw`^ ?(?:through|to|[-–]|\.\.) ?(${VERSION})`, 'i');
const LEFT_OUT = /\bwithout (phases? [^()]*)/i;
const STATUSES: Partial<Record<Marker, MilestoneStatus>> = {
  done: 'shipped',
  active: 'current',
  planned: 'planned',
  dropped: 'planned',
};

export function parseMilestoneLabel(
  written: string,
  place: VersionPlace = 'leading-bare',
): MilestoneLabel | undefined {
  if (!/\d/.test(written)) return undefined;
  const text = written
    .slice(0, MAX_LABEL)
    .replace(/\]\([^()]*\)/g, ']')
    .replace(/<\/?\w+>/g, '');
  if (place !== 'leading-bare' && !MAY_NAME_VERSION.test(text)) return undefined;
  const [whole, lead = '', version] = PLAIN_OPENING.exec(text) ?? OPENINGS[place].exec(text) ?? [];
  if (!whole || !version) return undefined;
  // A line for many versions stands for the last of them.
  const [through = '', lastVersion] =
    (MAY_NAME_VERSION.test(text.slice(whole.length)) && THROUGH.exec(text.slice(whole.length))) || [];
  const afterVersion = text.slice(whole.length + through.length).replace(/^(?:\*\*|\])/, '');
  const cut = /[^\w :]/.test(afterVersion) ? afterVersion.search(END_OF_NAME) : -1;
  const [named, rest] = cut < 0 ? [afterVersion, ''] : [afterVersion.slice(0, cut), afterVersion.slice(cut)];
  const name = named.replace(/^(?:\s+roadmap\b)?[\s:—–-]*/i, '').replace(/\sroadmap$/i, '');
  return {
    version: lastVersion ?? version,
    name: (!lastVersion && unescapeName(name.trim())) || undefined,
    status: statusOf(place === 'anywhere' ? '' : lead, rest),
    date: new RegExp(DATE).exec(rest)?.[0],
    phases: rest ? phasesNamedIn(CLAIM.exec(rest)?.[0] ?? '') : [],
    leftOut: rest ? phasesNamedIn(LEFT_OUT.exec(rest)?.[1] ?? '') : [],
  };
}

/** The milestone that a line's `<summary>` names. */
export function parseSummaryLabel(text: string): MilestoneLabel | undefined {
  const summary = /<summary>(.*)/i.exec(text.slice(0, MAX_LABEL))?.[1];
  return summary ? parseMilestoneLabel(summary, 'leading') : undefined;
}

export function findClaim(text: string): Span | undefined {
  const found = CLAIM.exec(text.slice(0, MAX_LABEL));
  return found ? { start: found.index, end: found.index + found[0].length } : undefined;
}

/** Where a line states its status in words. */
export function findStatedStatus(text: string): Span | undefined {
  const found = STATED_PART.exec(text.slice(0, MAX_LABEL));
  const end = found ? found.index + found[0].length : 0;
  return found?.[1] ? { start: end - found[1].length, end } : undefined;
}

/** A mark before the version is the surest sign, but "planned" there is often just left over. */
function statusOf(lead: string, rest: string): MilestoneStatus | undefined {
  if (!lead && !rest) return undefined;
  const leading = markersIn(lead);
  // A symbol next to a phase's number is that phase's.
  const ownSymbols = symbolMarkers(rest.replace(/\bphase \S{1,20} \S{1,2}/gi, ''));
  const markers = [
    ...leading.filter((marker) => marker !== 'planned'),
    leadingMarker(STATED_PART.exec(rest)?.[1] ?? ''),
    ...leading,
    ...ownSymbols,
  ];
  return markers.map((marker) => marker && STATUSES[marker]).find(Boolean);
}
