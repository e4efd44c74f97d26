// Which tests answer for a requirement, and whether they pass.
import { readConfig } from '../../../planning/config';
import { parseRequirementIds, requirementKey } from '../../../planning/requirement-ids';
import { type Requirement, type Requirements } from '../../../planning/requirements';
import { expandWildcards } from '../../../platform/wildcards';
import { groupBy } from '../../../text/groups';
import { columnIndex } from '../../../text/tables';
import type { ReadContext } from '../../../verb/context';
import { hasTestName, isProgram } from '../changes/file-kinds';
import { listFiles } from '../changes/listing';
import { workingText } from '../changes/texts';
import { fileSuiteFinder } from '../testing/file-suite';
import { judgeRun } from '../testing/judge-run';
import { runSettings, runSuites } from '../testing/run-suites';

/** From the worst to the best. A requirement has the worst of its files'. */
const RESULTS = ['failed', 'missing', 'not_run', 'passed'] as const;
type Result = (typeof RESULTS)[number];

export interface TracedFile {
  readonly file: string;
  readonly result: Result;
  readonly problem?: string;
}

export interface Trace {
  readonly id: string;
  readonly result: Result | 'unmapped';
  readonly tests: readonly TracedFile[];
}

/** A requirement's tests are the files in its row's Tests column, and the test files that name its id. */
export async function traceRequirements(
  context: ReadContext,
  document: Requirements,
  wanted: readonly Requirement[],
  mayRun: boolean,
): Promise<Trace[]> {
  const { project, tree } = context;
  const [config, naming] = [readConfig(tree), testsNamingIds(context)];
  const suiteFor = fileSuiteFinder(project, config);
  const columns = new Map(
    document.traceTables.flatMap((table) =>
      table.rows.map(({ line }) => [line.index, columnIndex(table, /^(?:tests?|test files?|verified by)$/)]),
    ),
  );
  const known = new Map<string, TracedFile>();
  const runFile = async (file: string): Promise<TracedFile> => {
    if (workingText(project, file) === undefined) return { file, result: 'missing' };
    const suite = mayRun ? suiteFor(file) : undefined;
    if (!suite) return { file, result: 'not_run' };
    const { problem } = judgeRun(
      await runSuites(project, [suite], runSettings(config), context.showProgress),
    );
    return { file, result: problem ? 'failed' : 'passed', problem };
  };

  const traces: Trace[] = [];
  for (const { id, rows } of wanted) {
    const cells = rows.map(({ cells: row, line }) => row[columns.get(line.index) ?? -1]?.text ?? '');
    const listed = cells
      .flatMap((cell) => cell.split(/[\s,;`]+|<br ?\/?>/))
      .map((word) => word.replace(/[:#].*/, ''))
      .filter(isProgram);
    const tests: TracedFile[] = [];
    for (const file of new Set([
      ...listed,
      ...(naming.get(requirementKey(id)) ?? []).map(({ path }) => path),
    ])) {
      const traced = known.get(file) ?? (await runFile(file));
      known.set(file, traced);
      tests.push(traced);
    }
    traces.push({
      id,
      result: RESULTS.find((result) => tests.some((test) => test.result === result)) ?? 'unmapped',
      tests,
    });
  }
  return traces;
}

function testsNamingIds(context: ReadContext): Map<string, { path: string }[]> {
  const paths = [...(listFiles(context)?.keys() ?? expandWildcards(context.project.dir, '**/*.*'))].filter(
    (path) => hasTestName(path) && isProgram(path),
  );
  const mentions = paths.flatMap((path) => {
    const words = workingText(context.project, path)?.match(/\b[A-Z][A-Z\d-]{0,80}-\d[\da-z.]{0,10}/g) ?? [];
    return parseRequirementIds(words.join(', ')).map((id) => ({ key: requirementKey(id), path }));
  });
  return groupBy(mentions, ({ key }) => key);
}
