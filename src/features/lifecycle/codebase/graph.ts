// The project's files as a graph of imports.
import { posix } from 'node:path';
import { asRecord, asText, asTexts, valueAt } from '../../../text/data';
import { tryParse } from '../../../text/settings-syntax';
import type { ReadContext } from '../../../verb/context';
import { fileText, type ProjectFile } from './files';
import { importsOf, indexSources, type Sources, TRACED_LANGUAGES } from './imports';

export type Graph = ReadonlyMap<string, readonly string[]>;

/** `packages` gives each outside package with the number of files that import it. */
export function importGraph(
  context: ReadContext,
  files: readonly ProjectFile[],
): { graph: Graph; packages: Map<string, number> } {
  const paths = files.flatMap(({ path, language = '' }) => (TRACED_LANGUAGES.has(language) ? path : []));
  const aliases = files
    .flatMap(({ path }) => aliasesIn(context, path))
    .sort(([a], [b]) => b.length - a.length);
  const sources = indexSources(paths, aliases);
  const graph = new Map<string, string[]>();
  const packages = new Map<string, number>();
  for (const path of paths) {
    const imports = importsOf(path, fileText(context, path), sources);
    graph.set(
      path,
      [...new Set(imports.flatMap((one) => one.files))].filter((other) => other !== path),
    );
    for (const name of new Set(imports.flatMap(({ external }) => external ?? [])))
      packages.set(name, (packages.get(name) ?? 0) + 1);
  }
  return { graph, packages };
}

function aliasesIn(context: ReadContext, path: string): Sources['aliases'] {
  const [folder, name] = [posix.dirname(path), posix.basename(path)];
  if (name === 'go.mod') return [[`${/^module\s+(\S+)/m.exec(fileText(context, path))?.[1]}/`, folder]];
  if (!/^[jt]sconfig\.json$/.test(name)) return [];
  const options = asRecord(valueAt(tryParse(path, fileText(context, path)), ['compilerOptions']));
  return Object.entries(asRecord(options.paths)).map(([pattern, targets]) => [
    pattern.replace(/\/?\*?$/, '/'),
    posix.join(folder, asText(options.baseUrl) ?? '.', (asTexts(targets)[0] ?? '').replace(/\*$/, '')),
  ]);
}

export function importersOf(graph: Graph): Graph {
  const importers = new Map([...graph.keys()].map((path) => [path, [] as string[]]));
  for (const [path, imports] of graph) for (const other of imports) importers.get(other)?.push(path);
  return importers;
}

/** For each group of files that can all reach each other, the shortest way round from its first. */
export function cycles(graph: Graph): string[][] {
  const finished: string[] = [];
  const seen = new Set<string>();
  // A stack of its own, since a chain of imports may be deeper than Node's.
  const stack = [...graph.keys()].map((path) => ({ path, isLeaving: false }));
  for (let visit = stack.pop(); visit; visit = stack.pop()) {
    if (visit.isLeaving) finished.push(visit.path);
    if (seen.has(visit.path)) continue;
    seen.add(visit.path);
    stack.push({ path: visit.path, isLeaving: true });
    for (const path of graph.get(visit.path) ?? []) stack.push({ path, isLeaving: false });
  }
  const importers = importersOf(graph);
  const found: string[][] = [];
  for (const root of finished.reverse()) {
    if (!seen.delete(root)) continue;
    const group = new Set([root]);
    for (const member of group)
      for (const path of importers.get(member) ?? []) if (seen.delete(path)) group.add(path);
    if (group.size > 1) found.push(wayRound(graph, group));
  }
  return found.sort((a, b) => (a.join() < b.join() ? -1 : 1));
}

function wayRound(graph: Graph, group: ReadonlySet<string>): string[] {
  const [first = ''] = [...group].sort();
  const cameFrom = new Map([[first, '']]);
  for (const path of cameFrom.keys()) {
    const imports = graph.get(path) ?? [];
    if (imports.includes(first)) {
      const trail = [first];
      for (let step = path; step; step = cameFrom.get(step) ?? '') trail.push(step);
      return trail.reverse();
    }
    for (const next of imports) if (group.has(next) && !cameFrom.has(next)) cameFrom.set(next, path);
  }
  return [];
}
