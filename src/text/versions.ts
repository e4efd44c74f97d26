// The order of version numbers, as far as milestones and the ecosystems agree on it.

const STABLE = /^v?\d+(?:\.\d+)*(?:\.post\d+)?(?:\+[\w.-]+)?$/;
const LEADING_NUMBERS = /\d+(?:\.\d+)*/;

export function compareVersions(a: string, b: string): number {
  const [first = [], second = []] = [a, b].map((version) => (version.match(/\d+/g) ?? []).map(Number));
  const differences = Array.from(
    { length: Math.max(first.length, second.length) },
    (_, index) => (first[index] ?? 0) - (second[index] ?? 0),
  );
  return differences.find(Boolean) ?? 0;
}

export const isStable = (version: string): boolean => STABLE.test(version);

/** A pre-release comes before its release. */
export function compareReleases(a: string, b: string): number {
  const numbers = (version: string): string => LEADING_NUMBERS.exec(version)?.[0] ?? '';
  const unbuilt = (version: string): string => version.replace(/\+.*/, '');
  return (
    compareVersions(numbers(a), numbers(b)) ||
    Number(isStable(a)) - Number(isStable(b)) ||
    compareVersions(unbuilt(a), unbuilt(b))
  );
}
