// Puts a copy into a host's store, once: a receipt remembers what went where.
import { join } from 'node:path';
import { hostTitle } from '../../../hosts/all';
import { CONVERSATIONS } from '../../../hosts/conversations/all';
import type { Placed } from '../../../hosts/conversations/conversation';
import type { HostId } from '../../../hosts/host';
import { rowsWith, wordsIn } from '../../../hosts/records/records';
import { nowMs, timestamp } from '../../../platform/clock';
import { panHome, type Place } from '../../../platform/environment';
import { exists, makeFolder, realPath } from '../../../platform/files';
import { randomUuid, sha256 } from '../../../platform/hash';
import { appendLines } from '../../../platform/long-files';
import { withLock } from '../../../store/lock';
import { asTexts } from '../../../text/data';
import { titleFrom } from './finding';
import type { Parcel, Tier } from './parcel';
import { COPY_MARK, copyTurns } from './preface';

const RECEIPT_VERSION = 1;
/** Longer than a host's importer may take. */
const PATIENCE_MS = 400_000;

const ownFolder = ({ env }: Place): string => join(panHome(env), 'handoff');
const receiptsFile = (project: Place): string => join(ownFolder(project), 'receipts.jsonl');

/** A conversation that has moved on is another one. The plan's moving on does not make it so. */
function keyOf({ source, turns, digest }: Parcel, to: HostId, project: Place): string {
  return sha256(
    JSON.stringify([source.host, source.id, to, realPath(project.dir), turns, { ...digest, position: null }]),
  );
}

function earlierCopy(parcel: Parcel, to: HostId, project: Place): Placed | undefined {
  const receipt = [...rowsWith(receiptsFile(project), keyOf(parcel, to, project))].at(-1);
  const [id, file] = [wordsIn(receipt?.id), wordsIn(receipt?.file)];
  return id && (!file || exists(file)) ? { id, file, resume: asTexts(receipt?.resume) } : undefined;
}

export interface Delivery {
  readonly to: HostId;
  readonly tier: Tier;
  readonly force: boolean;
}

export function deliver(
  parcel: Parcel,
  { to, tier, force }: Delivery,
  project: Place,
): { copy: Placed; isNew: boolean } {
  makeFolder(ownFolder(project));
  const place = (): { copy: Placed; isNew: boolean } => {
    const earlier = force ? undefined : earlierCopy(parcel, to, project);
    if (earlier) return { copy: earlier, isNew: false };
    const now = nowMs();
    // Some hosts order by time, so no two turns share one, and none lies ahead.
    const turns = copyTurns(parcel, tier).map((turn, index, all) => ({
      ...turn,
      id: randomUuid(),
      at: new Date(now - all.length + index),
    }));
    const title = titleFrom(`${COPY_MARK}${hostTitle(parcel.source.host)}: ${parcel.digest.goal.join()}`);
    const copy = CONVERSATIONS[to].write(
      { id: randomUuid(), title, turns, at: new Date(now) },
      project,
      ownFolder(project),
    );
    const receipt = {
      v: RECEIPT_VERSION,
      ts: timestamp(),
      key: keyOf(parcel, to, project),
      source: parcel.source,
      to,
      tier,
      ...copy,
    };
    appendLines(receiptsFile(project), [JSON.stringify(receipt)]);
    return { copy, isNew: true };
  };
  return withLock(join(ownFolder(project), 'lock'), place, PATIENCE_MS);
}
