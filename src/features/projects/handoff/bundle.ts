// A parcel as a file, for another machine.
import { PanError } from '../../../error';
import { PRIVATE } from '../../../hosts/conversations/writing';
import { HOST_IDS } from '../../../hosts/records/all';
import { countIn, rowIn } from '../../../hosts/records/records';
import type { Environment } from '../../../platform/environment';
import { fileFacts, readBytes, replaceFile } from '../../../platform/files';
import {
  asList,
  asRecord,
  asText,
  asTexts,
  type Data,
  type DataRecord,
  jsonFileText,
} from '../../../text/data';
import { oneLine } from '../../../text/lines';
import { redact } from '../../repo/redaction';
import { MAX_BYTES, refuseIfTooLarge } from './finding';
import { HEADINGS, LOSSES, type Parcel } from './parcel';
import { alternating } from './turns';

const FORMAT = 'pan-handoff';
const VERSION = 1;

function bundleIn(file: string): DataRecord | undefined {
  const facts = fileFacts(file);
  const bytes = facts?.kind === 'file' && facts.size <= MAX_BYTES && readBytes(file);
  const data = bytes ? rowIn(bytes) : undefined;
  return data?.format === FORMAT ? data : undefined;
}

/** A bundle travels, so it may go outside the project, where no `undo` reaches. `mayReplace` judges one that is there. */
export function checkBundlePath(file: string, mayReplace: (source: DataRecord) => boolean): void {
  const kind = fileFacts(file, false)?.kind;
  const bundle = kind === 'file' ? bundleIn(file) : undefined;
  if (!kind || (bundle && mayReplace(asRecord(bundle.source)))) return;
  throw new PanError(
    'file_exists',
    `${file} is there already, and ${bundle ? 'holds a conversation' : 'is not a bundle'}.`,
    {
      remedy: `Give --out another name${bundle ? ', or add --force to replace it' : ''}.`,
    },
  );
}

export function writeBundle(file: string, parcel: Parcel): void {
  replaceFile(file, jsonFileText({ format: FORMAT, v: VERSION, ...parcel }), PRIVATE);
}

function withKeysOf<Key extends string, T>(
  table: Readonly<Record<Key, unknown>>,
  data: Data | undefined,
  read: (value: Data | undefined) => T,
): Record<Key, T> {
  return Object.fromEntries(Object.keys(table).map((key) => [key, read(asRecord(data)[key])])) as Record<
    Key,
    T
  >;
}

/** Anyone may have edited it, so it is redacted again. */
export function readBundle(file: string, env: Environment): Parcel {
  refuseIfTooLarge(file, fileFacts(file)?.size ?? 0);
  const { v, source, digest, turns, left_behind } = bundleIn(file) ?? {};
  const host = HOST_IDS.find((id) => id === asRecord(source).host);
  if (countIn(v) > VERSION)
    throw new PanError('bundle_too_new', `${file} was written by a later PAN.`, {
      remedy: 'Run "pan-tools update".',
    });
  const clean = (value: Data | undefined): string => redact(asText(value) ?? '', env);
  const pieces = asList(turns)
    .map(asRecord)
    .flatMap(({ role, text }) =>
      (role === 'user' || role === 'assistant') && asText(text) ? ({ role, text: clean(text) } as const) : [],
    );
  if (!host || pieces.length !== asList(turns).length)
    throw new PanError('bundle_invalid', `${file} is not a whole handoff bundle.`, {
      remedy: 'Copy it again, or make it anew with "pan-tools handoff --to bundle --out FILE".',
    });
  const { id, updated_at } = asRecord(source);
  return {
    source: { host, id: oneLine(clean(id)), updated_at: oneLine(clean(updated_at)) },
    digest: withKeysOf(HEADINGS, digest, (items) => asTexts(items).map((item) => oneLine(clean(item)))),
    turns: alternating(pieces),
    left_behind: withKeysOf(LOSSES, left_behind, countIn),
  };
}
