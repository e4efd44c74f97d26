import { groupBy } from '../../../text/groups';
import { integer, toggle, withDefault } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { ONE_CONTEXT_TOKENS, type ProjectFile, projectFiles, tokensIn } from './files';
import { cycles, importersOf, importGraph } from './graph';
import { TRACED_LANGUAGES } from './imports';
import { surveyPractices } from './practices';

const MAX_LISTED = 15;

/** The largest first. */
function grouped(
  files: readonly ProjectFile[],
  keyOf: (file: ProjectFile) => string,
): { name: string; files: number; tokens: number }[] {
  return [...groupBy(files, keyOf)]
    .map(([name, own]) => ({ name, files: own.length, tokens: tokensIn(own) }))
    .sort((a, b) => b.tokens - a.tokens);
}

const detectLanguages = defineVerb({
  name: 'codebase detect-languages',
  summary: 'Name the languages that the project is written in, the one with most code first',
  effect: 'read',
  tree: 'optional',
  examples: ['codebase detect-languages'],
  run(_, context) {
    const sources = projectFiles(context).filter(({ language }) => language);
    const languages = grouped(sources, ({ language = '' }) => language);
    const [primary = null, ...secondary] = languages.map(({ name }) => name);
    return { primary, secondary, file_count: sources.length, languages };
  },
});

const analyzeImports = defineVerb({
  name: 'codebase analyze-imports',
  summary:
    'Work out which files import which: the hubs, the entry points, the cycles and the outside packages',
  effect: 'read',
  tree: 'optional',
  flags: { files: toggle('Give the graph file by file, rather than folder by folder') },
  examples: ['codebase analyze-imports', 'codebase analyze-imports --files'],
  run(flags, context) {
    const files = projectFiles(context);
    const { graph, packages } = importGraph(
      context,
      files.filter(({ isTest }) => !isTest),
    );
    const importers = importersOf(graph);
    const node = (path: string): string =>
      flags.files ? path : path.split('/').slice(0, -1).slice(0, 3).join('/') || '.';
    const edges = [...groupBy(graph, ([path]) => node(path))].map(([name, own]): [string, string[]] => [
      name,
      [...new Set(own.flatMap(([, imports]) => imports.map(node)))].filter((other) => other !== name).sort(),
    ]);
    const most = (counts: Iterable<readonly [string, number]>): (readonly [string, number])[] =>
      [...counts]
        .filter(([, count]) => count > 0)
        .sort(([, a], [, b]) => b - a)
        .slice(0, MAX_LISTED);
    const unimported = [...graph].filter(([path]) => importers.get(path)?.length === 0);
    return {
      modules: graph.size,
      imports: [...graph.values()].reduce((sum, { length }) => sum + length, 0),
      circular_deps: cycles(graph),
      entry_points: most(unimported.map(([path, { length }]) => [path, length])).map(([path]) => path),
      most_imported: Object.fromEntries(most([...importers].map(([path, { length }]) => [path, length]))),
      packages: Object.fromEntries(most(packages)),
      dependency_graph: Object.fromEntries(edges),
      not_traced: [...new Set(files.flatMap(({ language }) => language ?? []))].filter(
        (name) => !TRACED_LANGUAGES.has(name),
      ),
    };
  },
});

const bestPractices = defineVerb({
  name: 'codebase best-practices',
  summary:
    'Score error handling, testing, naming, security and maintainability, with what each mark rests on',
  effect: 'read',
  tree: 'optional',
  examples: ['codebase best-practices'],
  run: (_, context) => surveyPractices(context, projectFiles(context)),
});

const estimateSize = defineVerb({
  name: 'codebase estimate-size',
  summary: "Estimate the tokens in the project's own files, and whether one agent can read them all",
  effect: 'read',
  tree: 'optional',
  flags: {
    threshold: withDefault(integer('The most tokens for one agent', 1), ONE_CONTEXT_TOKENS),
    noDocs: toggle('Leave the documentation out'),
  },
  examples: ['codebase estimate-size', 'codebase estimate-size --threshold 700000 --no-docs'],
  run({ threshold, noDocs }, context) {
    const files = projectFiles(context).filter(({ isDocument }) => !(noDocs && isDocument));
    const tokens = tokensIn(files);
    return {
      total_tokens: tokens,
      mode: tokens <= threshold ? 'single-shot' : 'sharded',
      threshold,
      file_count: files.length,
      folders: grouped(files, ({ path }) => /^[^/]+(?=\/)/.exec(path)?.[0] ?? '.').slice(0, MAX_LISTED),
    };
  },
});

export const verbs = [detectLanguages, analyzeImports, bestPractices, estimateSize];
