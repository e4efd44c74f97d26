export function nowMs(): number {
  return Date.now();
}

/** ISO 8601, in UTC. */
export function timestamp(): string {
  return new Date(nowMs()).toISOString();
}

/** YYYY-MM-DD, in UTC. */
export function today(): string {
  return timestamp().slice(0, 10);
}

export function sleep(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}
