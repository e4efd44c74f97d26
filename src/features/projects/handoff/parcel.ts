// A conversation made ready to travel: it belongs to no host, and its secrets are out.
import type { Turn } from '../../../hosts/conversations/conversation';
import type { HostId } from '../../../hosts/host';

export const TIERS = ['full', 'compact', 'brief'] as const;
export type Tier = (typeof TIERS)[number];

export const HEADINGS = {
  goal: 'Goal',
  latest_request: 'Latest request',
  decisions: 'Latest decisions',
  files: 'Files changed',
  commands: 'Latest commands',
  open_items: 'Open items',
  position: "PAN's position",
} as const;
export type Digest = Readonly<Record<keyof typeof HEADINGS, readonly string[]>>;

/** Each with its singular and plural. */
export const LOSSES = {
  secrets: ['secret', 'secrets'],
  reasoning: ['reasoning block', 'reasoning blocks'],
  images: ['image', 'images'],
  subagents: ['subagent run', 'subagent runs'],
  shortened: ["long tool text's middle", "long tool texts' middles"],
  compacted: ['message that the host had compacted', 'messages that the host had compacted'],
  unreadable: ['unreadable line', 'unreadable lines'],
  turns: ['earlier turn', 'earlier turns'],
} as const;
export type Losses = Readonly<Record<keyof typeof LOSSES, number>>;

export interface Parcel {
  readonly source: { readonly host: HostId; readonly id: string; readonly updated_at: string };
  readonly digest: Digest;
  /** They alternate, from the user's to the assistant's. */
  readonly turns: readonly Turn[];
  readonly left_behind: Losses;
}

/** `keep` counts exchanges: a turn of the user's with its answer. */
export function atTier(parcel: Parcel, tier: Tier, keep: number): Parcel {
  const { turns, left_behind } = parcel;
  const dropped = { full: 0, compact: Math.max(0, turns.length - keep * 2), brief: turns.length }[tier];
  return {
    ...parcel,
    turns: turns.slice(dropped),
    left_behind: { ...left_behind, turns: left_behind.turns + dropped },
  };
}
