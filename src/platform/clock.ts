export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

export function nowMs(): number {
  return Date.now();
}

/** ISO 8601, in UTC. */
export function isoTime(ms: number): string {
  return new Date(ms).toISOString();
}

/** YYYY-MM-DD, in UTC. */
export function isoDay(ms: number): string {
  return isoTime(ms).slice(0, 10);
}

export function timestamp(): string {
  return isoTime(nowMs());
}

export function today(): string {
  return isoDay(nowMs());
}

export function sleep(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}
