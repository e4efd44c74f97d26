// The words and symbols with which people mark a phase's or a milestone's status.

/** Unicode property classes would be clearer, but take milliseconds to compile. */
const PICTOGRAPH = String.raw`(?:[\u231A-\u27BF\u2B00-\u2BFF]|[\uD83C-\uD83E][\uDC00-\uDFFF])\uFE0F?`;
/** One emoji, which may be several pictographs joined. */
export const SYMBOL = String.raw`${PICTOGRAPH}(?:\u200D${PICTOGRAPH}){0,3}`;
export const DASH = '(?:--|[-–—])';
export const DATE = String.raw`\d{4}-\d\d-\d\d`;

export type Marker = 'done' | 'active' | 'planned' | 'dropped' | 'backlog' | 'inserted';

const WORDS: Readonly<Record<Marker, string>> = {
  done: 'done|completed|complete|shipped|closed|released|archived|finished',
  active: 'in progress|in-progress|active|current|executing|underway|wip',
  planned: 'planned|not started|pending|next|upcoming|future|todo',
  dropped: 'deferred|dropped|skipped|canceled|cancelled|superseded|abandoned',
  backlog: 'backlog',
  inserted: 'inserted',
};
const SYMBOLS: readonly (readonly [Marker, RegExp])[] = [
  ['done', /✅|✓|✔|☑|🚢|\[[xX]\]/],
  ['active', /🚧|🔄|🔨|🏗/],
  ['planned', /📋|📅|🔜/],
];

/** A symbol for work that has not shipped. */
export const OPEN_SYMBOL = /(?:🚧|🔄|🔨|🏗|📋|📅|🔜)\uFE0F?/;

export const STATUS_WORD = `(?:${Object.values(WORDS).join('|')})`;
const MARKER_OF = new Map(
  Object.entries(WORDS).flatMap(([marker, words]) =>
    words.split('|').map((word) => [word, marker as Marker] as const),
  ),
);
const LEADING_WORD = /^[^a-z\d]{0,20}(in[ -]progress\b|not started\b|\w+)/;

/** The status that a text begins with: "Complete (2/2)" has one, and "Far from complete" has none. */
export function leadingMarker(text: string): Marker | undefined {
  return MARKER_OF.get(LEADING_WORD.exec(text.slice(0, 40).toLowerCase())?.[1] ?? '');
}

/** Every status in a decoration such as "(INSERTED) — DONE ✅", words before symbols. */
export function markersIn(decoration: string): Marker[] {
  if (!decoration) return [];
  const words = decoration.split(/[(,;:—–]| --? /).flatMap((part) => leadingMarker(part) ?? []);
  return [...words, ...symbolMarkers(decoration)];
}

export function symbolMarkers(text: string): Marker[] {
  return SYMBOLS.flatMap(([marker, symbol]) => (symbol.test(text) ? marker : []));
}
