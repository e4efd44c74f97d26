// What `--standards` adds: a note for each standard that has open items. They are advice, and never degrade a tree.
import { unlessDamaged } from '../../../error';
import { standardsPath } from '../../../planning/standards';
import type { Tree } from '../../../planning/tree';
import { chosenStandards } from '../../lifecycle/standards/chosen';
import type { Issue } from './finding';

export function checkStandards(tree: Tree): Issue[] {
  const chosen = unlessDamaged(() => chosenStandards(tree));
  if (chosen?.length === 0) {
    const remedy = 'Run "pan-tools standards recommend --raw".';
    return [{ code: 'STD-000', level: 'info', problem: 'The project has chosen no standard.', remedy }];
  }
  return (chosen ?? [])
    .filter(({ open }) => open.length > 0)
    .map(({ id, section, open, total }) => ({
      code: `STD-${id}`,
      level: 'info',
      path: standardsPath(tree),
      line: section.heading.index + 1,
      problem: `${section.title} has ${open.length} of ${total} items open.`,
      remedy: 'Tick each item once the project meets it.',
    }));
}
