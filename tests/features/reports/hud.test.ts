import assert from 'node:assert/strict';
import { test } from 'node:test';
import { midFlight } from '../../support/mid-flight';

test('the HUD of a project in mid-flight has every panel, and no problem', async () => {
  const project = await midFlight();
  const { path, sections, problems } = await project.run('hud');
  assert.equal(path, '.planning/hud.html');
  assert.equal(
    sections.join(' '),
    'progress blocked cost next roadmap attention phases findings spend requirements commits',
  );
  assert.deepEqual(problems, []);
});
