// Version numbers, as far as the ecosystems agree on them.
import { compareVersions } from '../../../planning/roadmap/milestones';

const STABLE = /^v?\d+(?:\.\d+)*(?:\.post\d+)?(?:\+[\w.-]+)?$/;
const LEADING_NUMBERS = /\d+(?:\.\d+)*/;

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

/** The lowest version that a range allows, where it names one. */
export function floorOf(range: string): string | undefined {
  return /(?:^|[,\s])(?:[\^~]|[=>~]=?|===|~>)?\s*(?<![<!]=?\s*)(v?\d[\w.+-]*?)(?:\.[x*])*(?=$|[,\s])/.exec(
    range,
  )?.[1];
}

/** `range` with its one version replaced. One with several bounds gives way to `otherwise` and the version. */
export function raised(range: string, version: string, otherwise: string): string {
  return (/^(\^|~=?|>=|={0,3})\s*\d[\w.+-]*$/.exec(range)?.[1] ?? otherwise) + version;
}
