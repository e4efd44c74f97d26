// Tries merges and runs tests in a throwaway checkout, so that the user's own is never touched.
import { readConfig } from '../../../planning/config';
import { Tree } from '../../../planning/tree';
import type { Place } from '../../../platform/environment';
import { askGit, git, runGit, splitOnLines } from '../../../platform/git';
import { DiskView } from '../../../store/view';
import type { ReadContext } from '../../../verb/context';
import { detectSuites } from '../../evidence/testing/detect';
import { runSettings, runSuites, type TestRun } from '../../evidence/testing/run-suites';
import { inScratchCopy } from '../../evidence/testing/scratch-copy';
import { complaintOf, conflictedFiles } from '../../repo/checkout';

export interface Clash {
  /** Which of the commits would not go in. */
  readonly at: number;
  readonly files: readonly string[];
  readonly complaint: string;
}

const NOBODY = [
  'user.name=PAN',
  'user.email=pan@localhost',
  'commit.gpgSign=false',
  'core.hooksPath=.git/none',
];

/** Runs `action` in a checkout of `base` with each of `commits` merged in, unless one of them conflicts. */
export function inMergedCopy<T>(
  context: ReadContext,
  base: string,
  commits: readonly string[],
  action: (copy: ReadContext) => Promise<T>,
): Promise<{ clash: Clash } | { result: T }> {
  const drivers = splitOnLines(
    askGit(context.project, 'config', '--get-regexp', String.raw`^merge\..*\.`) ?? '',
  );
  const settings = [...NOBODY, ...drivers.map((line) => line.replace(' ', '='))].flatMap((one) => [
    '-c',
    one,
  ]);
  return inScratchCopy(context, base, async (copy) => {
    git(copy, 'update-ref', '--no-deref', 'HEAD', base);
    for (const [at, commit] of commits.entries()) {
      const merge = runGit(copy, [...settings, 'merge', '--quiet', '--no-edit', '--ff', commit]);
      if (merge.status !== 0)
        return { clash: { at, files: conflictedFiles(copy), complaint: complaintOf(merge) } };
    }
    return { result: await action(contextIn(context, copy)) };
  });
}

export function contextIn(context: ReadContext, project: Place): ReadContext {
  const projectDir = project.dir;
  const tree = new Tree({ ...context.tree.root, projectDir }, new DiskView(projectDir));
  return { ...context, dir: projectDir, project, tree, store: { ...context.store, projectDir } };
}

/** The command comes from the caller's settings, so that a branch cannot choose its own. */
export async function testCopy(
  caller: ReadContext,
  copy: ReadContext,
  command?: string,
): Promise<TestRun | undefined> {
  const config = readConfig(caller.tree);
  const suites = command ? [{ command, source: 'flag', dir: '' }] : detectSuites(copy.project, config);
  if (suites.length === 0) return undefined;
  return runSuites(copy.project, suites, runSettings(config), caller.showProgress);
}
