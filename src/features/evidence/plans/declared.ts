import { posix } from 'node:path';
import type { Plan } from '../../../planning/plan';
import { fits } from '../../../platform/wildcards';

export function declaredPath(written: string): string {
  return posix.normalize(written.replaceAll('\\', '/')).replace(/\/$/, '');
}

/** Says whether a plan lists a file in `files_modified`: itself, a folder above it or a wildcard. */
export function declaredBy(plans: readonly Plan[]): (path: string) => boolean {
  const declared = new Set(plans.flatMap(({ filesModified }) => filesModified.map(declaredPath)));
  const wildcards = [...declared]
    .filter((path) => path.includes('*'))
    .map((path) => path.replaceAll('**/', '*'));
  const isWithin = (path: string): boolean =>
    declared.has(path) || (path.includes('/') && isWithin(posix.dirname(path)));
  return (path) => isWithin(path) || wildcards.some((pattern) => fits(path, pattern));
}
