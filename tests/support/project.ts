import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { runCommandLine } from '../../src/cli/run';
import { resolveRoot } from '../../src/planning/root';
import { Tree } from '../../src/planning/tree';
import { DiskView } from '../../src/store/view';
import { splitShellWords } from '../../src/text/shell-words';
import { scratchFolder, snapshot, writeFiles } from './scratch';
import { treeFiles, type TreeSketch } from './trees';

type CommandLine = string | string[];

interface CallOptions {
  /** A folder of the project to make the call in. */
  in?: string;
  env?: Record<string, string>;
  stdin?: string;
  /** Prints to a terminal of this width, and not into a pipe. */
  columns?: number;
}

function parsed(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * A scratch project with a HOME of its own, whose verbs run in this process. Methods named `…File` take
 * paths from the project's root; `read`, `write`, `edit`, `has` and `remove` take them from .planning/.
 */
export function emptyProject(files: Record<string, string | Buffer> = {}) {
  const dir = scratchFolder();
  const home = scratchFolder('home');
  writeFiles(home, { '.gitconfig': readFileSync(join(process.env.HOME, '.gitconfig')) });
  writeFiles(dir, files);
  // Left in place, the variable would make a project's own `node --test` report to this runner.
  const env = { ...process.env, HOME: home, USERPROFILE: home, NODE_TEST_CONTEXT: undefined };

  const project = {
    dir,
    home,
    env,

    /** Runs a verb, whatever comes of it. */
    async call(line: CommandLine, options: CallOptions = {}) {
      const notes: string[] = [];
      const outcome = await runCommandLine(typeof line === 'string' ? splitShellWords(line) : line, {
        dir: join(dir, options.in ?? '.'),
        env: { ...env, ...options.env },
        notify: (note) => notes.push(note),
        showProgress: () => undefined,
        columns: () => options.columns,
        readInput: () => options.stdin ?? '',
      });
      return { ...outcome, notes, json: parsed(outcome.stdout) };
    },

    /** Runs a verb that must work, and gives its JSON or its text. */
    async run(line: CommandLine, options?: CallOptions) {
      const { exitCode, stdout, stderr, isJson, json } = await project.call(line, options);
      assert.equal(exitCode, 0, `"${line}" failed: ${stdout}${stderr}`);
      return isJson ? json : stdout;
    },

    /** Runs a verb that must fail and change no file, and gives its error. */
    async fail(line: CommandLine, options?: CallOptions) {
      const before = project.snapshot();
      const { exitCode, stdout, stderr, json } = await project.call(line, options);
      assert.equal(exitCode, 1, `"${line}" did not fail: ${stdout}`);
      assert.notEqual(json?.error, 'internal_error', stdout);
      assert.deepEqual(project.snapshot(), before, `"${line}" failed, yet changed files`);
      return json ?? { error: 'usage', message: stderr };
    },

    readFile: (path: string) => readFileSync(join(dir, path), 'utf8'),
    hasFile: (path: string) => existsSync(join(dir, path)),
    writeFile: (path: string, content: string | Buffer) => writeFiles(dir, { [path]: content }),
    removeFile: (path: string) => rmSync(join(dir, path), { recursive: true }),
    /** Replaces the first match, and fails if there is none. */
    editFile(path: string, from: string | RegExp, to: string) {
      const text = project.readFile(path).replace(from, to);
      assert.notEqual(text, project.readFile(path), `${path} does not hold ${from}`);
      project.writeFile(path, text);
    },

    read: (path: string) => project.readFile(`.planning/${path}`),
    has: (path: string) => project.hasFile(`.planning/${path}`),
    write: (path: string, content: string | Buffer) => project.writeFile(`.planning/${path}`, content),
    remove: (path: string) => project.removeFile(`.planning/${path}`),
    edit: (path: string, from: string | RegExp, to: string) =>
      project.editFile(`.planning/${path}`, from, to),

    snapshot: () => snapshot(dir),
    /** A fresh reading of the planning tree. */
    tree: () => new Tree(resolveRoot({ dir, env }), new DiskView(dir)),

    git: (...args: string[]) =>
      execFileSync('git', args, { cwd: dir, env, encoding: 'utf8', stdio: 'pipe' }).trim(),
    /** Commits everything, making the repository first if there is none. */
    commitAll(subject = 'Start') {
      if (!project.hasFile('.git')) project.git('init', '-q', '--template=');
      project.git('add', '-A');
      project.git('commit', '-q', '--allow-empty', '-m', subject);
      return project;
    },
  };
  return project;
}

export type Project = ReturnType<typeof emptyProject>;

/** A project whose .planning/ holds exactly `files`. */
export function projectOf(files: Record<string, string | Buffer>) {
  const project = emptyProject();
  writeFiles(join(project.dir, '.planning'), files);
  return project;
}

/** A project with a whole planning tree. */
export function projectWith(sketch: TreeSketch = {}) {
  return projectOf(treeFiles(sketch));
}
