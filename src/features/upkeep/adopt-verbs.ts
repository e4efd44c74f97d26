import type { Tree } from '../../planning/tree';
import type { Place } from '../../platform/environment';
import { askGit, splitOnNul } from '../../platform/git';
import { counted } from '../../text/wording';
import { toggle } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { type Adoption, takeOver } from './adopt/take-over';
import { pathInTree } from './tree-files';

const MAX_NAMES_SOUGHT = 200;

const adopt = defineVerb({
  name: 'adopt',
  summary: 'Take over a GSD tree: its file names, settings and markers, and the references to its files',
  effect: 'write',
  flags: { apply: toggle('Make the changes; without it they are only shown') },
  examples: ['adopt --raw', 'adopt --apply'],
  previews: ({ apply }) => !apply,
  orchestrate(_, { transact, dryRun, project, tree }) {
    const adoption = transact(takeOver);
    const { renamed, references, settings, markers, setAside, diff } = adoption;
    const changed = renamed.length + settings.length + markers.length > 0;
    return {
      changed,
      applied: changed && !dryRun,
      dry_run: dryRun,
      planning_root: tree.root.treeDir,
      renamed,
      references_updated: references.updated,
      settings,
      markers,
      set_aside: setAside,
      notes: notes(tree, project, adoption),
      ...(dryRun && { diff }),
    };
  },
  raw({ changed, applied, planning_root, renamed, references_updated, settings, markers, notes: remarks }) {
    if (!changed) return `${planning_root}/ is already in PAN's form.`;
    const mentions = references_updated.reduce((sum, { count }) => sum + count, 0);
    return [
      `${applied ? 'Adopted' : 'Adopting would change'} ${planning_root}/:`,
      `  ${counted(renamed.length, 'file')} renamed to lower case`,
      `  ${counted(mentions, 'reference')} updated, in ${counted(references_updated.length, 'file')}`,
      ...settings.map(({ from, to, value }) => `  setting ${from} -> ${to}: ${JSON.stringify(value)}`),
      ...markers.map((marker) => `  no longer marked as GSD's by ${marker}`),
      ...remarks,
      applied ? '"pan-tools undo" reverts this.' : 'Nothing was changed. Run "pan-tools adopt --apply".',
    ].join('\n');
  },
});

/** What is left for a person to do. */
function notes(tree: Tree, project: Place, adoption: Adoption): string[] {
  const { renamed, references } = adoption;
  const remarks = references.untouched.map((reason) => `${reason} Its references were not updated.`);
  if (renamed.length === 0) return remarks;
  const others = filesStillReferring(tree, project, adoption);
  if (others.length > 0)
    remarks.push(`These files name the old paths, and are yours to update: ${others.join(', ')}.`);
  if (askGit(project, 'config', '--bool', 'core.ignorecase') === 'true') {
    const { treeDir } = tree.root;
    remarks.push(
      `Git ignores letter case here. Record the new names with "git rm -rq --cached ${treeDir}", then "git add ${treeDir}".`,
    );
  }
  return remarks;
}

/** Scripts and pipelines are the project's own code, which PAN points out and does not edit. */
function filesStillReferring(tree: Tree, project: Place, { renamed, references }: Adoption): string[] {
  const sought = renamed
    .map(({ from }) => from)
    .sort((a, b) => a.length - b.length)
    .slice(0, MAX_NAMES_SOUGHT);
  const found = askGit(project, 'grep', '-lzIF', ...sought.flatMap((path) => ['-e', path]));
  const updated = new Set(references.updated.map(({ file }) => file));
  return splitOnNul(found ?? '').filter((path) => !updated.has(path) && pathInTree(tree, path) === undefined);
}

export const verbs = [adopt];
