import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { runNode } from '../support/built';
import { projectWith } from '../support/project';
import { checkout } from '../support/scratch';

test("a line for the user's own terminal runs there, without the PATH that Claude Code's hook sets", async () => {
  const project = projectWith();
  await runNode(project, [join(checkout, 'bin', 'install.cjs'), '--claude', '--local']);

  await project.run("notes propose 'The oven runs hot'");
  const engine = '.claude/pan-wizard-core/bin/pan-tools.cjs';
  const { stdout } = await runNode(project, [engine, 'notes', 'approve']);
  const [, line, call] = /`((.*) notes approve)`/.exec(JSON.parse(stdout).remedy);
  const typed = spawnSync(line, { shell: true, cwd: project.dir, env: project.env, encoding: 'utf8' });

  assert.equal(JSON.parse(typed.stdout).error, 'needs_terminal');
  assert.ok(project.readFile('.claude/commands/pan/notes.md').includes(`write \`${call}\` in its place`));
});
