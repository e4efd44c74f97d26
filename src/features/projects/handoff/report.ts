// What `handoff` answers, and how that reads.
import { spell } from '../../../content/spelling';
import { hostTitle } from '../../../hosts/all';
import type { HostId } from '../../../hosts/host';
import { aligned, counted } from '../../../text/wording';
import { paragraphs } from '../wording';
import type { Parcel, Tier } from './parcel';
import { digestText, lossesText } from './preface';

export interface Listing {
  readonly conversations: readonly {
    readonly handle: string;
    readonly host: HostId;
    readonly id: string;
    readonly title: string;
    readonly updated_at: string;
    readonly bytes: number;
  }[];
}

export interface Handed extends Omit<Parcel, 'turns'> {
  readonly status: 'preview' | 'written' | 'already_there';
  readonly to: HostId | 'bundle';
  readonly tier: Tier;
  readonly turns: number;
  /** Estimates of what each tier would put into the next host's context. */
  readonly tokens: Readonly<Record<Tier, number>>;
  readonly id: string | null;
  readonly file: string | null;
  /** The command that goes on, and the folder to run it in. */
  readonly resume: string | null;
  readonly dir: string;
}

const MAX_LISTED = 30;

function listingText({ conversations }: Listing): string {
  if (conversations.length === 0) return 'No host has a conversation for this project.';
  const rows = conversations
    .slice(0, MAX_LISTED)
    .map(({ handle, host, updated_at, title }) => [
      handle,
      host,
      updated_at.slice(0, 16).replace('T', ' '),
      title,
    ]);
  return [
    aligned([['ID', 'Host', 'Last moved (UTC)', 'Title'], ...rows]),
    ...(conversations.length > MAX_LISTED
      ? [`and ${conversations.length - MAX_LISTED} older, which --json lists`]
      : []),
  ].join('\n');
}

function outcomeText({ status, to, file, resume, dir, digest }: Handed): string {
  if (status === 'preview') return `\n${digestText(digest)}\n\nNothing was written.`;
  if (to === 'bundle')
    return `Wrote ${file}. In the project on the other machine, run ${spell('"pan-tools handoff FILE --to HOST"')}.`;
  const news = status === 'written' ? 'now has a copy' : 'has this copy already; --force makes another';
  return `${hostTitle(to)} ${news}. In ${dir}, run:\n\n  ${resume}`;
}

export function describe(result: Listing | Handed): string {
  if ('conversations' in result) return listingText(result);
  const { source, tier, turns, tokens, left_behind } = result;
  const lines = [
    `From ${hostTitle(source.host)} ${source.id}, tier ${tier}.`,
    `Travels: the digest and ${counted(turns, 'turn')}.`,
    `Stays behind: ${lossesText(left_behind)}.`,
    `Tokens, roughly: ${Object.entries(tokens)
      .map((pair) => pair.join(' '))
      .join(', ')}.`,
    outcomeText(result),
  ];
  return paragraphs(lines.join('\n'));
}
