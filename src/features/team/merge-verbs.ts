import { resolve } from 'node:path';
import { PanError } from '../../error';
import { MERGED_FILES, mergePlanningFile } from '../../planning/merge/file';
import { readText, writeFile } from '../../platform/files';
import { askGit, runGit } from '../../platform/git';
import { mapVersions, type Versions } from '../../text/three-way';
import { counted } from '../../text/wording';
import { optional, text } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import type { Place } from '../../platform/environment';
import { commitBookkeeping } from '../repo/bookkeeping';
import { complaintOf, operationInProgress, requireRepository } from '../repo/checkout';
import { repairLines, repairTree } from './merging/repair';
import { DRIVER_KEY, driverCommand, registerDriver, withAttributes } from './merging/setup';

const setup = defineVerb({
  name: 'merge setup',
  summary: 'Have git merge the planning files by their structure. Run it once in each clone',
  effect: 'external',
  examples: ['merge setup'],
  orchestrate(_, context) {
    const { project, tree, dryRun, transact } = context;
    requireRepository(project);
    const wasRegistered = askGit(project, 'config', DRIVER_KEY) === driverCommand();
    if (!dryRun) registerDriver(project, tree.root.treeDir);
    const path = tree.path('.gitattributes');
    transact(({ files }) => files.write(path, withAttributes(files.text(path) ?? '')));
    return {
      registered: wasRegistered || !dryRun,
      already: wasRegistered,
      attributes: path,
      files: MERGED_FILES,
      ...commitBookkeeping(context, 'chore: merge planning files by their structure'),
    };
  },
  raw: () =>
    'This clone merges the planning files by their structure. Each other clone needs "pan-tools merge setup" too.',
});

function mergeAsLines(
  place: Place,
  { base, ours, theirs }: Versions<string>,
): { text: string; conflicts: number } {
  const result = runGit(place, [
    'merge-file',
    '--stdout',
    '-L',
    'ours',
    '-L',
    'base',
    '-L',
    'theirs',
    ours,
    base,
    theirs,
  ]);
  // Git exits with the number of conflicts, up to 127.
  if (result.status !== null && result.status <= 127)
    return { text: result.stdout.toString(), conflicts: result.status };
  throw new PanError('git_failed', `Git could not merge the files: ${complaintOf(result)}`, {
    remedy: 'Merge them by hand.',
  });
}

const file = defineVerb({
  name: 'merge file',
  summary: 'Merge three versions of a planning file into OURS. Git calls this; it exits 1 on a conflict',
  effect: 'external',
  tree: 'optional',
  args: {
    base: text('The version that both sides started from'),
    ours: text('Our version, which the result replaces'),
    theirs: text('Their version'),
    path: optional(text("The file's own name, which says what it is (default: OURS)")),
  },
  examples: ['merge file base.md ours.md theirs.md roadmap.md'],
  orchestrate({ path: given, ...named }, { dir, env, dryRun }) {
    const path = given ?? named.ours;
    const files = mapVersions(named, (name) => resolve(dir, name));
    const sources = mapVersions(files, (one, version) => {
      const source = readText(one, `The version of ${path} called ${version}`);
      if (source !== undefined) return source;
      throw new PanError('file_not_found', `There is no file ${one}.`, { remedy: 'Check the path.' });
    });
    const structured = mergePlanningFile(path, sources);
    const { text: merged, conflicts } = structured ?? mergeAsLines({ dir, env }, files);
    if (!dryRun) writeFile(files.ours, merged);
    return {
      merged: conflicts === 0,
      path,
      by: structured ? 'structure' : 'lines',
      conflicts,
      ...(dryRun && { text: merged }),
    };
  },
  raw: ({ path, conflicts }) =>
    conflicts > 0 ? `${path}: the sides disagree in ${counted(conflicts, 'place')}.\n` : '',
  passes: ({ merged }) => merged,
  alwaysGates: true,
});

const repair = defineVerb({
  name: 'merge repair',
  summary:
    'After a merge, give colliding phases and quick tasks numbers of their own, and recompute the figures',
  effect: 'write',
  examples: ['merge repair --dry-run', 'merge repair'],
  run(_, { tree, project }) {
    if (askGit(project, 'rev-parse', '--git-dir') && operationInProgress(project) === 'rebase')
      throw new PanError(
        'operation_in_progress',
        'A rebase is under way, and its later commits use the old numbers.',
        {
          remedy: 'Finish it with "git rebase --continue", then run this again.',
          data: { operation: 'rebase' },
        },
      );
    return repairTree(tree, project);
  },
  raw: (result) =>
    result.repaired
      ? [
          ...repairLines(result),
          'Commit it: pan-tools commit "docs: settle the plan after a merge" --allow-deletions',
        ].join('\n')
      : 'Nothing needs repair.',
});

export const verbs = [setup, file, repair];
