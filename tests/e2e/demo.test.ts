import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { runNode } from '../support/built';
import { emptyProject } from '../support/project';
import { checkout } from '../support/scratch';

test('the demo has the gate refuse broken work and pass mended work, through the installed prompts', async () => {
  const project = emptyProject();

  const { exitCode, stdout, stderr } = await runNode({ dir: checkout, env: project.env }, [
    '--require',
    join(checkout, 'scripts', 'precompiled.cjs'),
    join('scripts', 'demo', 'main.ts'),
    project.dir,
  ]);

  assert.equal(exitCode, 0, stderr);
  assert.match(
    stdout,
    /are prepared[^]*The gate refuses[^]*no cent is lost[^]*The gate passes[^]*install\.cjs"? --claude/,
  );
  assert.match(project.read('roadmap.md'), /- \[x\] \*\*Phase 1:/);
  assert.equal(project.git('status', '--porcelain', '.planning', 'src', 'test'), '');
});
