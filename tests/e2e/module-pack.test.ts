import assert from 'node:assert/strict';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { panTools, runNode } from '../support/built';
import { projectOf, projectWith } from '../support/project';
import { checkout, scratchFolder } from '../support/scratch';

test('the engine answers the same with its compiled code damaged, with no pack, and says so with no build', async () => {
  const [project, copy] = [projectWith(), scratchFolder('engine')];
  for (const name of ['bin', 'dist', 'package.json'])
    cpSync(join(checkout, name), join(copy, name), { recursive: true });
  const progress = () => runNode(project, [join(copy, 'bin', 'pan-tools.cjs'), 'progress']);
  const compiled = join(copy, 'dist', 'cli', 'main.pack.base64');
  const expected = await project.run('progress');

  assert.deepEqual(JSON.parse((await progress()).stdout), expected);
  writeFileSync(compiled, readFileSync(compiled, 'utf8').slice(0, 4000));
  assert.deepEqual(JSON.parse((await progress()).stdout), expected);
  rmSync(join(copy, 'dist', 'cli', 'main.pack.js'));
  assert.deepEqual(JSON.parse((await progress()).stdout), expected);
  rmSync(join(copy, 'dist'), { recursive: true });
  assert.match((await progress()).stderr, /PAN is not built/);
});

test('the packed patterns still read letters and symbols beyond ASCII', async () => {
  const project = projectOf({ 'roadmap.md': '### Étape 1 — Pâte ✅\n\n### Фаза 2: Печь\n' });
  const { phases } = JSON.parse((await runNode(project, [panTools, 'progress'])).stdout);

  assert.deepEqual(
    phases.map(({ name, status }) => [name, status === 'Complete']),
    [
      ['Pâte', true],
      ['Печь', false],
    ],
  );
});
