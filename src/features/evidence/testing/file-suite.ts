// The command that runs one test file.
import { posix } from 'node:path';
import { type Config, settingIn } from '../../../planning/config';
import type { Place } from '../../../platform/environment';
import { packageScripts } from '../../../text/package-json';
import { shellWord } from '../../../text/shell-words';
import { type Language, languageOf } from '../../../text/source-code';
import { workingText } from '../changes/texts';
import { detectSuites, type Suite } from './detect';

interface TestFile {
  /** From the folder that the command runs in. */
  readonly path: string;
  readonly text: string;
  /** The command of the whole suite, with the package's test scripts. */
  readonly whole: string;
}

const NODE_LOADER = /--(?:import|require|loader|experimental-[\w-]+-types)\b(?:[ =](?!-)\S+)?/g;

const COMMANDS: Partial<Record<Language, (file: TestFile) => string | undefined>> = {
  js: ({ path, text, whole }) => {
    const runner = text.includes('node:test') ? undefined : /\b(?:vitest|jest|mocha)\b/.exec(whole)?.[0];
    if (runner)
      return `${{ vitest: 'vitest run', jest: 'jest --runTestsByPath' }[runner] ?? runner} ${shellWord(path)}`;
    if (!/node:test|\bassert\b/.test(text)) return undefined;
    const program = /\btsx --test/.test(whole) ? ['tsx'] : ['node', ...new Set(whole.match(NODE_LOADER))];
    return [...program, '--test', shellWord(path)].join(' ');
  },
  python: ({ path, whole }) =>
    `${/^.*?\b(?:pytest|unittest)\b/m.exec(whole)?.[0] ?? 'python3 -m pytest'} ${shellWord(path)}`,
  go: ({ path, text }) => {
    const names = Array.from(text.matchAll(/^func (Test\w*)\(/gm), ([, name]) => name);
    return `go test -v -run "^(${names.join('|')})$" ${shellWord(`./${posix.dirname(path)}`)}`;
  },
  // A unit test lies in the file that it tests, so it cannot be run apart from it.
  rust: ({ path }) =>
    /(?:^|\/)tests\/[^/]+$/.test(path) ? `cargo test --test ${shellWord(posix.parse(path).name)}` : undefined,
  java: ({ path, whole }) => {
    const [tool, name] = [/\S*(?:mvnw?|gradlew?)\b/.exec(whole)?.[0], posix.parse(path).name];
    if (!tool) return undefined;
    return tool.includes('mvn')
      ? `${tool} -B test ${shellWord(`-Dtest=${name}`)} -Dsurefire.failIfNoSpecifiedTests=false`
      : `${tool} cleanTest test --tests ${shellWord(name)}`;
  },
};

/** Gives undefined for a file whose runner is not known. `workflow.test_file_command` settles that. */
export function fileSuiteFinder(project: Place, config: Config): (path: string) => Suite | undefined {
  const template = settingIn(config, 'workflow.test_file_command');
  const suites = detectSuites(project, config);
  return (path) => {
    // A name that starts with a dash would be taken for a flag.
    const argument = (inner: string): string => inner.replace(/^-/, './-');
    if (template)
      return {
        command: template.replace(/(["']?)\{file\}\1/g, () => shellWord(argument(path))),
        source: 'config',
        dir: '',
      };
    const around = suites.filter(({ dir }) => dir === '' || path.startsWith(`${dir}/`));
    const dir = around.at(-1)?.dir ?? '';
    const scripts = Object.entries(
      packageScripts(workingText(project, posix.join(dir, 'package.json')) ?? ''),
    );
    const commands = [
      ...around.map(({ command }) => command),
      ...scripts.flatMap(([name, script]) => (name.startsWith('test') ? (script ?? []) : [])),
    ];
    const file = {
      path: argument(posix.relative(`/${dir}`, `/${path}`)),
      text: workingText(project, path) ?? '',
      whole: commands.join('\n'),
    };
    const language = languageOf(path);
    const command = language && COMMANDS[language]?.(file);
    return command ? { command, source: 'file', dir } : undefined;
  };
}
