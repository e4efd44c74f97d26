// Makes the disk fail under a verb that runs in this process.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { Project } from './project';

const WRITES = [
  'writeFileSync',
  'renameSync',
  'unlinkSync',
  'mkdirSync',
  'rmdirSync',
  'rmSync',
  'chmodSync',
  'symlinkSync',
];

/** Runs `work`, calling `onWrite(name, path)` before each write below `dir`. It may throw to fail that write. */
export async function watchingWrites(dir: string, onWrite: (name: string, path: string) => void, work) {
  const real = Object.fromEntries(WRITES.map((name) => [name, fs[name]]));
  let inside = false;
  for (const name of WRITES) {
    fs[name] = (...args) => {
      const path = String(args[name === 'renameSync' || name === 'symlinkSync' ? 1 : 0]);
      if (inside || !path.startsWith(dir)) return real[name](...args);
      inside = true;
      try {
        onWrite(name, path);
        return real[name](...args);
      } finally {
        inside = false;
      }
    };
  }
  try {
    return await work();
  } finally {
    Object.assign(fs, real);
  }
}

export const diskError = (code = 'ENOSPC') => Object.assign(new Error(`${code}: injected failure`), { code });

/** Runs a verb that dies at the first write for which `dies` is true: that write and all later ones fail. */
export async function crashing(project: Project, line, dies: (name: string, path: string) => boolean) {
  let dead = false;
  const onWrite = (name, path) => {
    dead ||= dies(name, path);
    if (dead) throw diskError('EIO');
  };
  const outcome = await watchingWrites(project.dir, onWrite, () => project.call(line));
  // The holder of the lock is this process, which lives on.
  if (dead && project.has('.pan/lock')) project.remove('.pan/lock');
  return { ...outcome, died: dead };
}

const comparable = (project: Project) =>
  Object.fromEntries(
    Object.entries(project.snapshot()).map(([path, text]) => [
      path,
      text.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, '<time>'),
    ]),
  );

/**
 * Fails each write of a verb in turn, once as a single error and once as a crash, and insists that the next
 * call finds the old tree or the new one. `setUp` makes the same project each time. Gives the number of writes.
 */
export async function assertAllOrNothing(setUp: () => Project | Promise<Project>, line: string | string[]) {
  const control = await setUp();
  const before = comparable(control);
  let writes = 0;
  await watchingWrites(
    control.dir,
    () => writes++,
    () => control.run(line),
  );
  const after = comparable(control);
  assert.notDeepEqual(after, before, 'the verb changed nothing');

  for (let point = 1; point <= writes; point++) {
    for (const crashes of [false, true]) {
      const project = await setUp();
      let count = 0;
      const failOnce = () => {
        if (++count === point) throw diskError();
      };
      const { exitCode, json } = crashes
        ? await crashing(project, line, () => ++count === point)
        : await watchingWrites(project.dir, failOnce, () => project.call(line));
      const at = `${crashes ? 'a crash' : 'an error'} at write ${point} of ${writes}`;
      assert.notEqual(json?.error, 'internal_error', `${at}: ${json?.message}`);
      if (!crashes && exitCode !== 0)
        assert.deepEqual(comparable(project), before, `${at} failed, yet changed files`);
      if (project.has('.pan/lock')) project.remove('.pan/lock');
      await project.call('version');
      const found = comparable(project);
      if (exitCode === 0 || !isDeepStrictEqual(found, before))
        assert.deepEqual(found, after, `${at} left a torn tree`);
    }
  }
  return writes;
}
