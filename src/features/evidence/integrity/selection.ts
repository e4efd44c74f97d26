// Whether the phase changed which tests are run.
import { posix } from 'node:path';
import { readConfig, settingIn } from '../../../planning/config';
import type { Phase } from '../../../planning/phases';
import { fits } from '../../../platform/wildcards';
import { Tally } from '../../../text/groups';
import { lineNumberAt } from '../../../text/lines';
import { packageField, packageScripts } from '../../../text/package-json';
import { splitShellWords } from '../../../text/shell-words';
import type { ReadContext } from '../../../verb/context';
import { readBaseline } from '../changes/baseline';
import { hasTestName } from '../changes/file-kinds';
import { type FileChange, listFiles } from '../changes/listing';
import { textsAt, workingText } from '../changes/texts';
import { firstFew } from '../testing/judge-run';
import { configAt } from '../testing/standing';
import type { Violation } from './compare';

export interface Selection {
  /** The command, a script behind it or a runner's settings changed. */
  readonly changed: boolean;
  /** What the text of the change shows. A run that names its tests is the better witness. */
  readonly narrowed: readonly Violation[];
}

const RUNNER_SETTINGS =
  /(?:^|\/)(?:(?:jest|vitest|vite|playwright)\.config\.\w+|\.mocharc\.\w+|package\.json|pytest\.ini|pyproject\.toml|setup\.cfg|tox\.ini|conftest\.py|Cargo\.toml|pom\.xml|build\.gradle(?:\.kts)?|Makefile)$/;
const FILTER_FLAG =
  /(?<!\S)(?:--(?:test-(?:name|skip)-pattern|test-only|test-shard|testNamePattern|testPath(?:Ignore)?Patterns?|ignore(?:-glob)?|deselect|exclude|f?grep|skip|tests|shard|onlyChanged|changed|lf|last-failed|collect-only|no-run|lib)|-(?:k|t|g|run|skip|short|x test|Dtest|DskipTests|Dmaven\.test\.skip))(?![\w-])(?:[ =](?!-)(?:"[^"]*"|'[^']*'|\S+))?/g;
const EXCLUDING_SETTING =
  /\b(?:testPathIgnorePatterns|testNamePattern|collect_ignore(?:_glob)?|skipTests|excludeTestsMatching)\b.{0,200}/g;

export function checkSelection(
  context: ReadContext,
  phase: Phase,
  base: string,
  changes: readonly FileChange[],
): Selection {
  const { project, tree } = context;
  const [config, baseline] = [readConfig(tree), readBaseline(tree, phase)];
  const paths = changes.flatMap(({ path }) => (RUNNER_SETTINGS.test(path) ? path : []));
  const earlier = textsAt(project, base, [...new Set([...paths, 'package.json'])]);
  const oldConfig = configAt(context, base);
  const configuredThen =
    (baseline?.wasConfigured ? baseline.command : undefined) ??
    (oldConfig && settingIn(oldConfig, 'workflow.test_command')) ??
    undefined;
  const configuredNow = settingIn(config, 'workflow.test_command') ?? undefined;
  const manifest = workingText(project, 'package.json') ?? '';
  const then = spelledOut(
    configuredThen ?? baseline?.command ?? configuredNow ?? 'npm test',
    earlier.get('package.json') ?? '',
  );
  const now = spelledOut(
    configuredNow ?? (configuredThen ? undefined : baseline?.command) ?? 'npm test',
    manifest,
  );

  if (then === now && paths.length === 0) return { changed: false, narrowed: [] };

  const place =
    configuredNow === configuredThen || !configuredNow
      ? { file: 'package.json', line: lineNumberAt(manifest, Math.max(manifest.indexOf('"test"'), 0)) }
      : {
          file: config.path,
          line: lineNumberAt(config.source ?? '', Math.max(config.source?.indexOf('test_command') ?? 0, 0)),
        };
  const files = [...(listFiles(context)?.keys() ?? [])];
  const oldTests = new Set([...(listFiles(context, base)?.keys() ?? [])].filter(hasTestName));
  const dropped =
    then === now
      ? []
      : files.filter((path) => oldTests.has(path) && selects(then, path) && !selects(now, path));
  const filters = oldTests.size > 0 ? added(then, now, FILTER_FLAG) : [];
  const narrowed: Violation[] = [
    ...(dropped.length > 0 ? [`The test command no longer runs ${firstFew(dropped)}.`] : []),
    ...filters.map((filter) => `The test command now leaves tests out with ${filter}.`),
  ].map((message) => ({ kind: 'command_narrowed', message, ...place }));
  for (const file of oldTests.size > 0 ? paths : []) {
    const text = workingText(project, file) ?? '';
    // Leaving out build output or another runner's tests is usual, so only the naming of a test counts.
    for (const setting of added(earlier.get(file) ?? '', text, EXCLUDING_SETTING).filter((found) =>
      namesOldTest(found, oldTests),
    ))
      narrowed.push({
        kind: 'command_narrowed',
        file,
        line: lineNumberAt(text, text.indexOf(setting)),
        message: `Tests are now left out by ${setting.slice(0, 100)}`,
      });
  }
  const concernsTests = (path: string): boolean =>
    !path.endsWith('package.json') ||
    (earlier.has(path) && testSettingsIn(earlier.get(path)) !== testSettingsIn(workingText(project, path)));
  return {
    changed: then !== now || paths.some(concernsTests) || narrowed.length > 0,
    narrowed,
  };
}

/** A package.json changes with every dependency, and only these parts of it choose tests. */
function testSettingsIn(manifest = ''): string {
  const runners = ['jest', 'mocha', 'ava', 'workspaces'].map((key) => packageField(manifest, key));
  return JSON.stringify([spelledOut('npm test', manifest), runners]);
}

function namesOldTest(setting: string, oldTests: ReadonlySet<string>): boolean {
  return (
    !/Ignore|ignore/.test(setting) ||
    [...oldTests].some((path) => setting.includes(posix.basename(path).split('.')[0] ?? path))
  );
}

function added(before: string, after: string, pattern: RegExp): string[] {
  const known = new Tally(before.match(pattern) ?? []);
  return (after.match(pattern) ?? []).filter((found) => !known.take(found));
}

/** With each package script that it calls written in its place. */
function spelledOut(command: string, manifest: string): string {
  const scripts = packageScripts(manifest);
  const call = /\b(?:npm|pnpm|yarn|bun)(?: run)?(?: -s| --silent)? ([\w:.-]+)(?: --(?= ))?/g;
  let text = command;
  for (let depth = 0; depth < 4 && text.length < 10_000; depth++)
    text = text.replace(call, (whole, name: string) => scripts[name] ?? whole);
  return text;
}

/** A command that names no test path runs them all. */
function selects(command: string, path: string): boolean {
  return command.split(/&&|;|\|\|/).some((part) => {
    const words = splitShellWords(part.replace(FILTER_FLAG, ''));
    const named = words
      .slice(1)
      .map((word) => word.replace(/^\.\/|\/?\.\.\.$|\/$|::.*/g, ''))
      .filter(
        (word) =>
          !word.startsWith('-') &&
          (/[/*]/.test(word) || hasTestName(word) || /^(?:tests|specs?)$/.test(word)),
      );
    return named.length === 0
      ? /test|jest|mocha|ava\b/.test(part)
      : named.some(
          (word) =>
            path.startsWith(`${word}/`) || fits(path, word.replaceAll('**/', '*').replace(/\{.*\}/, '*')),
        );
  });
}
