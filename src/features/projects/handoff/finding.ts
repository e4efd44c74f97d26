// The project's conversations in every host's store, and which of them is meant.
import { orDamage, PanError } from '../../../error';
import { hostTitle } from '../../../hosts/all';
import { CONVERSATIONS } from '../../../hosts/conversations/all';
import type { Stored } from '../../../hosts/conversations/conversation';
import type { HostId } from '../../../hosts/host';
import { HOUR_MS } from '../../../platform/clock';
import type { Place } from '../../../platform/environment';
import { clipped } from '../../../text/columns';
import { oneLine } from '../../../text/lines';
import { redact } from '../../repo/redaction';

export interface Found extends Stored {
  readonly host: HostId;
  /** The shortest start of its id, from eight characters, that no other has. */
  readonly handle: string;
}

export const MAX_BYTES = 64 * 1024 * 1024;
const HANDLE_LENGTH = 8;
const SHORTEST_PREFIX = 4;
const TITLE_WIDTH = 70;
const LIST = 'Run "pan-tools handoff" to list them.';

/** OpenCode's ids all begin alike. */
const bare = (id: string): string => id.replace(/^ses_/, '');

export const titleFrom = (text: string): string =>
  clipped(oneLine(text).replace(/\p{Cc}/gu, ' '), TITLE_WIDTH);

/** Newest first. A store that cannot be read costs only its own conversations. */
export function findConversations(
  hosts: readonly HostId[],
  project: Place,
  warn: (message: string) => void,
): Found[] {
  const all = hosts.flatMap((host) => {
    const listed = orDamage(() => CONVERSATIONS[host].list(project, warn));
    if (!(listed instanceof PanError)) return listed.map((stored) => ({ ...stored, host }));
    warn(`${hostTitle(host)}'s conversations are left out. ${listed.message}`);
    return [];
  });
  // A host may open a session and never be spoken to.
  const spoken = all.filter(({ title }) => title).sort((a, b) => b.updatedAt - a.updatedAt);
  const ids = spoken.map(({ id }) => bare(id));
  return spoken.map((stored) => {
    const id = bare(stored.id);
    let length = HANDLE_LENGTH;
    const isShared = (other: string): boolean => other !== id && other.startsWith(id.slice(0, length));
    while (length < id.length && ids.some(isShared)) length++;
    return { ...stored, handle: id.slice(0, length), title: titleFrom(redact(stored.title, project.env)) };
  });
}

function ambiguous(why: string, candidates: readonly Found[]): PanError {
  const named = candidates.map(({ handle, host, title }) => `${handle} (${hostTitle(host)}: ${title})`);
  return new PanError('ambiguous_conversation', `${why}: ${named.join('; ')}.`, {
    remedy: 'Name one of them, or its host with --from.',
    data: { candidates: candidates.map(({ id }) => id) },
  });
}

export function conversationNamed(word: string, all: readonly Found[]): Found {
  const exact = all.filter(({ id }) => bare(id) === bare(word));
  const begun = all.filter(
    ({ id }) => bare(word).length >= SHORTEST_PREFIX && bare(id).startsWith(bare(word)),
  );
  const matches = exact.length > 0 ? exact : begun;
  if (matches.length > 1) throw ambiguous(`"${word}" begins more than one id`, matches);
  if (matches[0]) return matches[0];
  throw new PanError(
    'conversation_not_found',
    `"${word}" is no bundle, and names none of this project's conversations.`,
    {
      remedy: `${LIST} Give at least ${SHORTEST_PREFIX} characters of an id.`,
    },
  );
}

/** With two hosts in use within the hour, the newest may not be the one that the user is thinking of. */
export function newestConversation(all: readonly Found[]): Found {
  const [newest] = all;
  if (!newest)
    throw new PanError('conversation_not_found', 'This project has no conversation to hand over.', {
      remedy: LIST,
    });
  const rival = all.find(
    ({ host, updatedAt }) => host !== newest.host && newest.updatedAt - updatedAt < HOUR_MS,
  );
  if (rival) throw ambiguous('Two hosts were used within the same hour', [newest, rival]);
  return newest;
}

export function refuseIfTooLarge(what: string, bytes: number): void {
  if (bytes <= MAX_BYTES) return;
  throw new PanError(
    'conversation_too_large',
    `${what} holds ${Math.ceil(bytes / 2 ** 20)} MiB, and the limit is 64.`,
    {
      remedy: 'Run /pan:pause in that conversation, and /pan:resume in the other host.',
    },
  );
}
