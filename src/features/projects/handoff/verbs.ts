import { UsageError } from '../../../error';
import { CONVERSATIONS } from '../../../hosts/conversations/all';
import { HOST_IDS } from '../../../hosts/records/all';
import { isoTime } from '../../../platform/clock';
import { typedPath } from '../../../platform/environment';
import { fileFacts } from '../../../platform/files';
import { shellWord } from '../../../text/shell-words';
import { estimateTokens } from '../../../text/wording';
import type { OutsideContext } from '../../../verb/context';
import { choice, integer, optional, text, toggle, type Values } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { checkBundlePath, readBundle, writeBundle } from './bundle';
import { deliver, type Delivery } from './delivery';
import { conversationNamed, findConversations, newestConversation, refuseIfTooLarge } from './finding';
import { pack } from './packing';
import { atTier, type Parcel, type Tier, TIERS } from './parcel';
import { planPosition } from './position';
import { copyTurns } from './preface';
import { describe, type Handed, type Listing } from './report';

const DEFAULT_KEEP = 3;
/** Near the smallest context window in common use. */
const HEAVY_TOKENS = 100_000;

const args = {
  id: optional(text("The start of a conversation's id, or a bundle's file; by default the newest")),
};
const flags = {
  to: optional(choice('The host to continue in, or a file for another machine', [...HOST_IDS, 'bundle'])),
  from: optional(choice("Look only at this host's conversations", HOST_IDS)),
  tier: optional(choice('With the digest go all turns (the default), the newest, or none', TIERS)),
  keep: optional(integer(`How many exchanges the compact tier keeps; ${DEFAULT_KEEP} by default`, 1)),
  out: optional(text("The bundle's file, which may lie outside the project")),
  force: toggle(
    "Make another copy although there is a receipt for one, or replace another conversation's bundle",
  ),
};
type Request = Values<typeof args> & Values<typeof flags>;

function checkUsage({ id, to, tier, keep, out, force }: Request): void {
  if (!to && (id || tier || keep || out || force))
    throw new UsageError(
      'Nothing says where the conversation is to go.',
      `Add --to with ${HOST_IDS.join(', ')} or bundle.`,
    );
  if ((to === 'bundle') !== Boolean(out))
    throw new UsageError(
      '--to bundle and --out go together.',
      'Run "pan-tools handoff --to bundle --out FILE".',
    );
  if (keep && tier && tier !== 'compact')
    throw new UsageError('--keep is for the compact tier.', 'Leave out --tier or --keep.');
}

function list({ from }: Request, { project, notify }: OutsideContext): Listing {
  const conversations = findConversations(from ? [from] : HOST_IDS, project, notify).map(
    ({ handle, host, id, title, updatedAt, bytes }) => ({
      handle,
      host,
      id,
      title,
      updated_at: isoTime(updatedAt),
      bytes,
    }),
  );
  return { conversations };
}

function bundleNamed({ id }: Request, context: OutsideContext): string | undefined {
  const file = id && typedPath(context, id);
  return file && fileFacts(file)?.kind === 'file' ? file : undefined;
}

function parcelFor(request: Request, context: OutsideContext): Parcel {
  const [{ id, from, to }, { env, project, notify }] = [request, context];
  const bundle = bundleNamed(request, context);
  if (bundle) return readBundle(bundle, env);
  // Unless it is asked for, a conversation that is in the target already is not the one meant.
  const hosts = from ? [from] : HOST_IDS.filter((host) => id || host !== to);
  const all = findConversations(hosts, project, notify);
  const found = id ? conversationNamed(id, all) : newestConversation(all);
  refuseIfTooLarge(`Conversation ${found.handle}`, found.bytes);
  return pack(found, CONVERSATIONS[found.host].read(found, project), planPosition(context), project);
}

type Outcome = Pick<Handed, 'status' | 'id' | 'file' | 'resume'>;
const PREVIEW: Outcome = { status: 'preview', id: null, file: null, resume: null };

function intoBundle(parcel: Parcel, request: Request, context: OutsideContext): Outcome {
  const file = typedPath(context, request.out ?? '');
  // Only what a host here still holds can be made again. Any other bundle may be the only copy.
  const own = bundleNamed(request, context) ? undefined : parcel.source;
  checkBundlePath(
    file,
    ({ host, id }) => request.force || (own !== undefined && own.host === host && own.id === id),
  );
  if (context.dryRun) return PREVIEW;
  writeBundle(file, parcel);
  return { ...PREVIEW, status: 'written', file };
}

function intoHost(parcel: Parcel, delivery: Delivery, { project, dryRun }: OutsideContext): Outcome {
  if (dryRun) return PREVIEW;
  const { copy, isNew } = deliver(parcel, delivery, project);
  const resume = copy.resume.map(shellWord).join(' ');
  return { status: isNew ? 'written' : 'already_there', id: copy.id, file: copy.file ?? null, resume };
}

const handoff = defineVerb({
  name: 'handoff',
  summary: "List this project's conversations on every host, or continue one in another host",
  effect: 'external',
  tree: 'optional',
  printsText: true,
  args,
  flags,
  examples: [
    'handoff',
    'handoff --to codex',
    'handoff 3f9a --to claude --tier compact --dry-run',
    'handoff --to bundle --out talk.json',
  ],
  orchestrate(request, context): Listing | Handed {
    checkUsage(request);
    const { to, keep = DEFAULT_KEEP, force } = request;
    if (!to) return list(request, context);
    const tier = request.tier ?? (request.keep ? 'compact' : 'full');
    const whole = parcelFor(request, context);
    const weigh = (at: Tier): number =>
      copyTurns(atTier(whole, at, keep), at).reduce((sum, turn) => sum + estimateTokens(turn.text), 0);
    const tokens = { full: weigh('full'), compact: weigh('compact'), brief: weigh('brief') };
    if (tokens[tier] > HEAVY_TOKENS)
      context.notify(
        `About ${tokens[tier]} tokens may not fit the next host's context. A lighter --tier would.`,
      );
    const parcel = atTier(whole, tier, keep);
    const outcome =
      to === 'bundle' ? intoBundle(parcel, request, context) : intoHost(parcel, { to, tier, force }, context);
    return { ...outcome, dir: context.project.dir, to, tier, ...parcel, turns: parcel.turns.length, tokens };
  },
  raw: describe,
});

export const verbs = [handoff];
