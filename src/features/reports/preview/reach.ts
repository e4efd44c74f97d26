// What leans on some files, as far as imports show it.
import type { ReadContext } from '../../../verb/context';
import { isTestPath } from '../../evidence/changes/file-kinds';
import { projectFiles } from '../../lifecycle/codebase/files';
import { importersOf, importGraph } from '../../lifecycle/codebase/graph';
import { reachable } from '../reachable';

export function reachOf(
  context: ReadContext,
  paths: readonly string[],
): Record<'dependents' | 'tests' | 'untested', string[]> {
  const { graph } = importGraph(context, paths.length > 0 ? projectFiles(context) : []);
  const affected = [...reachable(importersOf(graph), paths)];
  const tested = reachable(graph, [...graph.keys()].filter(isTestPath));
  return {
    dependents: affected.filter((path) => !isTestPath(path) && !paths.includes(path)),
    tests: affected.filter(isTestPath),
    untested: paths.filter((path) => graph.has(path) && !tested.has(path)),
  };
}
