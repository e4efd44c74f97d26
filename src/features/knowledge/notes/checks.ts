// A note's grounds: facts about the project's files. A check only reads, and what it cannot read is unknown.
import { join } from 'node:path';
import { orDamage, PanError } from '../../../error';
import { fileFacts, pathWithin, readBytes, readText, realPath } from '../../../platform/files';
import { sha256 } from '../../../platform/hash';
import { asRecord, type Data } from '../../../text/data';
import { normalized } from '../../../text/lines';
import { visibleLine } from '../others-text';
import { declaresDependency, declaresScript, holdsKey } from './manifests';

export const CHECK_KINDS = ['exists', 'hash', 'contains', 'lacks', 'script', 'dependency', 'key'] as const;
export type CheckKind = (typeof CHECK_KINDS)[number];

export interface Check {
  readonly kind: CheckKind;
  readonly path: string;
  /** The hash, text, name or `key=value` that is looked for. Empty for `exists`. */
  readonly expected: string;
}

export interface CheckResult {
  /** As it would be typed. */
  readonly check: string;
  readonly result: 'pass' | 'fail' | 'unknown';
  readonly detail: string | null;
}

const MAX_HASHED_BYTES = 32 * 1024 * 1024;

/** Each gives undefined for a file whose format it does not know, or which does not parse. */
const ON_TEXT: Record<
  Exclude<CheckKind, 'exists' | 'hash'>,
  readonly [holds: (source: string, expected: string, path: string) => boolean | undefined, otherwise: string]
> = {
  contains: [(source, expected) => source.includes(expected), 'does not hold that text'],
  lacks: [(source, expected) => !source.includes(expected), 'holds that text'],
  script: [declaresScript, 'declares no such script'],
  dependency: [declaresDependency, 'declares no such dependency'],
  key: [holdsKey, 'lacks that key or gives it another value'],
};

export function checkIn(stored: Data): Check | undefined {
  const { kind: name, path, expected } = asRecord(stored);
  const kind = CHECK_KINDS.find((known) => known === name);
  return kind && typeof path === 'string' && typeof expected === 'string'
    ? { kind, path, expected }
    : undefined;
}

/** The same for a checkout with other line endings. Undefined for a folder, or a file too large to read at each start. */
export function fileHash(file: string): string | undefined {
  const facts = fileFacts(file);
  if (facts?.kind !== 'file' || facts.size > MAX_HASHED_BYTES) return undefined;
  // A pipe has no size, and reading one would never end.
  const bytes = facts.size > 0 ? readBytes(file)?.toString('latin1') : '';
  return sha256((bytes ?? '').replace(/^\xEF\xBB\xBF/, '').replaceAll('\r\n', '\n'));
}

function judge(dir: string, { kind, path, expected }: Check): readonly [CheckResult['result'], string?] {
  const file = realPath(join(dir, path));
  if (pathWithin(realPath(dir), file) === undefined) return ['unknown', `${path} leads outside the project`];
  const facts = fileFacts(file);
  if (!facts) return ['fail', `${path} does not exist`];
  if (kind === 'exists') return ['pass'];
  if (kind === 'hash') {
    const hash = fileHash(file);
    if (!hash) return ['unknown', `${path} is a folder, or too large`];
    return hash === expected ? ['pass'] : ['fail', `${path} has changed`];
  }
  const [holds, otherwise] = ON_TEXT[kind];
  const source = facts.size > 0 ? readText(file, path) : '';
  const answer = holds(normalized(source ?? ''), expected, path);
  if (answer === undefined)
    return ['unknown', `${path} does not parse, or is of a format that PAN does not know`];
  return answer ? ['pass'] : ['fail', `${path} ${otherwise}`];
}

export function runCheck(dir: string, check: Check): CheckResult {
  const judged = orDamage(() => judge(dir, check));
  const [result, detail] =
    judged instanceof PanError ? (['unknown', judged.message.replace(/\.$/, '')] as const) : judged;
  const parts = [check.kind, check.path, check.kind === 'hash' ? '' : check.expected].filter(Boolean);
  return { check: visibleLine(parts.join(':')), result, detail: detail ? visibleLine(detail) : null };
}
