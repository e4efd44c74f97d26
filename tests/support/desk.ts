// A folder of projects, and a user who keeps a catalog of them.
import { execFileSync } from 'node:child_process';
import fs, { lutimesSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { mock } from 'node:test';
import tty from 'node:tty';
import { emptyProject } from './project';
import { scratchFolder, writeFiles, writeProgram } from './scratch';
import { treeFiles, type TreeSketch } from './trees';

export const LONG_AGO = '2020-01-01T12:00:00Z';
export const manifest = (fields: object) => ({ 'package.json': `${JSON.stringify(fields, null, 2)}\n` });
export const planned = (sketch: TreeSketch) =>
  Object.fromEntries(Object.entries(treeFiles(sketch)).map(([path, text]) => [`.planning/${path}`, text]));

export function emptyDesk() {
  const user = emptyProject();
  const bin = scratchFolder('bin');
  user.env.PATH = `${bin}${delimiter}${user.env.PATH}`;
  const path = (name: string) => join(user.dir, name);
  const gitIn = (name: string, args: string[], env = {}) =>
    execFileSync('git', args, {
      cwd: path(name),
      env: { ...user.env, ...env },
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  const desk = {
    ...user,
    path,
    catalogFile: join(user.home, '.pan-wizard', 'projects', 'catalog.json'),
    git: (name: string, ...args: string[]) => gitIn(name, args),
    json: (line: string, options?) => user.run(`projects ${line} --json`, options),
    text: (line: string, options?) => user.run(`projects ${line}`, options),

    commit(name: string, subject: string, files = {}, date?: string) {
      writeFiles(path(name), files);
      gitIn(name, ['add', '-A']);
      gitIn(name, ['commit', '-q', '--allow-empty', '-m', subject], { GIT_COMMITTER_DATE: date });
    },
    /** A repository with one old commit, which its remote has. */
    repository(name: string, files: object = {}, { remote = true } = {}) {
      writeFiles(path(name), { 'README.md': `# ${name}\n`, ...files });
      gitIn(name, ['init', '-q', '--template=']);
      desk.commit(name, 'Start', {}, LONG_AGO);
      if (remote) {
        fs.appendFileSync(
          path(`${name}/.git/config`),
          `[remote "origin"]\n\turl = https://me:hunter2@example.invalid/${name}.git\n`,
        );
        writeFiles(path(name), {
          '.git/refs/remotes/origin/main': fs.readFileSync(path(`${name}/.git/refs/heads/main`)),
        });
      }
      return desk;
    },
    /** Dates every file an hour back, as if nobody had touched it since. */
    age() {
      const then = new Date(Date.now() - 3_600_000);
      for (const name of readdirSync(user.dir, { recursive: true })) lutimesSync(path(name), then, then);
    },
    /** Puts a shell script on the PATH. */
    program(name: string, script: string) {
      writeProgram(bin, name, `#!/bin/sh\n${script}\n`);
    },
  };
  return desk;
}

/** Runs `action` as if the standard streams were a terminal. */
export async function onTerminal<T>(action: () => Promise<T>) {
  const { fstatSync } = fs;
  const mocks = [
    mock.method(fs, 'fstatSync', (descriptor) =>
      descriptor > 2 ? fstatSync(descriptor) : { isCharacterDevice: () => true },
    ),
    mock.method(tty, 'isatty', () => true),
  ];
  try {
    return await action();
  } finally {
    for (const each of mocks) each.mock.restore();
  }
}
