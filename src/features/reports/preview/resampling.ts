// A range for a sum of values to come, from a few that are known, without assuming how they are distributed.

export interface Range {
  readonly low: number;
  readonly likely: number;
  readonly high: number;
  /** How often the outcome is to be expected inside the range. */
  readonly confidence_pct: number;
}

export const MIN_SAMPLES = 3;
const TRIALS = 2000;
const CONFIDENCE = 0.8;

/** Seeded, so that the same history always gives the same forecast. */
function generator(): () => number {
  let state = 1;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** `shares` holds, for each value to come, the part of it that counts. Undefined with too few samples. */
export function forecastSum(samples: readonly number[], shares: readonly number[]): Range | undefined {
  if (samples.length < MIN_SAMPLES) return undefined;
  const random = generator();
  // Each draw joins the samples. Otherwise a long sum would average out, as if the true pace were known.
  const urn = new Float64Array(samples.length + shares.length);
  urn.set(samples);
  const totals = new Float64Array(TRIALS);
  for (let trial = 0; trial < TRIALS; trial++) {
    let total = 0;
    for (let size = samples.length; size < urn.length; size++) {
      const drawn = (urn[size] = urn[Math.floor(random() * size)] ?? 0);
      total += drawn * (shares[size - samples.length] ?? 0);
    }
    totals[trial] = total;
  }
  totals.sort();
  const at = (rank: number): number => totals[Math.floor(rank * (TRIALS - 1))] ?? 0;
  // A new value lies between the least and the greatest of n others only (n - 1) times in (n + 1).
  const confidence = Math.min(CONFIDENCE, (samples.length - 1) / (samples.length + 1));
  return { low: at(0.05), likely: at(0.5), high: at(0.95), confidence_pct: Math.round(100 * confidence) };
}
