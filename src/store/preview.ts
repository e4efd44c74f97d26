import { isUtf8 } from 'node:buffer';
import { unifiedDiff } from '../text/diff';
import { bytesOf, type Change } from './image';

/** Changes as one unified diff. */
export function diffOf(changes: readonly Change[]): string {
  return changes
    .map(({ path, before, after }) => {
      const [old, current] = [bytesOf(before), bytesOf(after)];
      if (!old && !current) return '';
      if ([old, current].some((bytes) => bytes && !isUtf8(bytes))) return `Binary file ${path} differs\n`;
      return unifiedDiff(path, old?.toString(), current?.toString());
    })
    .join('');
}
