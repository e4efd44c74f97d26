import type { Place } from '../../../platform/environment';
import { diffLines } from '../../../text/diff';
import { textsAt, workingText } from './texts';

export interface ChangedText {
  readonly path: string;
  readonly text: string;
  /** The lines that are new since the commit, counted from 1. */
  readonly lines: ReadonlySet<number>;
}

/** Without a commit every line is new. A line that was only indented differently is not. */
export function changedLines(
  project: Place,
  commit: string | undefined,
  paths: readonly string[],
): ChangedText[] {
  const earlier = commit ? textsAt(project, commit, paths) : new Map<string, string>();
  const trimmed = (text: string | undefined): string[] => text?.split('\n').map((line) => line.trim()) ?? [];
  return paths.flatMap((path) => {
    const text = workingText(project, path);
    if (text === undefined) return [];
    const lines = new Set<number>();
    for (const { newFrom, newTo } of diffLines(trimmed(earlier.get(path)), trimmed(text)))
      for (let index = newFrom; index < newTo; index++) lines.add(index + 1);
    return { path, text, lines };
  });
}
