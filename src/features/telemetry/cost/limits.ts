// How much of a subscription's allowance is used. It belongs to the account, so readings are kept outside any project.
import { join } from 'node:path';
import type { HostId } from '../../../hosts/host';
import { isoTime, nowMs } from '../../../platform/clock';
import { type Environment, panHome } from '../../../platform/environment';
import { replaceFile, textOfFile } from '../../../platform/files';
import { asNumber, asRecord, asText, type Data, parseTypedValue } from '../../../text/data';

export interface Allowance {
  readonly used_percentage: number;
  /** In seconds since 1970. */
  readonly resets_at: number | null;
}

export interface Limits {
  readonly available: boolean;
  readonly five_hour: Allowance | null;
  readonly seven_day: Allowance | null;
  readonly read_at: string | null;
  readonly stale: boolean;
  readonly weekly_limit_reached: boolean;
}

const VERSION = 1;
const STALE_AFTER_MS = 60 * 60 * 1000;

const limitsFile = (env: Environment, host: HostId): string => join(panHome(env), 'limits', `${host}.json`);

function allowanceIn(value: Data | undefined): Allowance | null {
  const { used_percentage, resets_at } = asRecord(value);
  const used = asNumber(used_percentage);
  const resets = asNumber(resets_at) ?? (Date.parse(asText(resets_at) ?? '') / 1000 || null);
  return used === undefined ? null : { used_percentage: used, resets_at: resets };
}

/** `reading` holds `five_hour` and `seven_day`, as a status line's `rate_limits` does. Anything else is ignored. */
export function recordLimits(env: Environment, host: HostId, reading: Data | undefined, at = nowMs()): void {
  const [five_hour, seven_day] = [asRecord(reading).five_hour, asRecord(reading).seven_day].map(allowanceIn);
  if (!five_hour && !seven_day) return;
  replaceFile(
    limitsFile(env, host),
    `${JSON.stringify({ v: VERSION, read_at: isoTime(at), five_hour, seven_day })}\n`,
  );
}

/** `stopPercent` is the setting cost.weekly_limit_stop_pct, where 0 means never. */
export function readLimits(env: Environment, host: HostId, stopPercent: number): Limits {
  const stored = asRecord(parseTypedValue(textOfFile(limitsFile(env, host))));
  const readAt = asText(stored.read_at) ?? null;
  const stale = readAt !== null && nowMs() - Date.parse(readAt) > STALE_AFTER_MS;
  // Use only grows until the window resets, so an old reading still holds until then.
  const current = (value: Data | undefined): Allowance | null => {
    const allowance = allowanceIn(value);
    const holds = allowance?.resets_at ? allowance.resets_at * 1000 > nowMs() : !stale;
    return holds ? allowance : null;
  };
  const [five_hour, seven_day] = [current(stored.five_hour), current(stored.seven_day)];
  return {
    available: five_hour !== null || seven_day !== null,
    five_hour,
    seven_day,
    read_at: readAt,
    stale,
    weekly_limit_reached: stopPercent > 0 && (seven_day?.used_percentage ?? 0) >= stopPercent,
  };
}
