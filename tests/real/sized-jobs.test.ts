import assert from 'node:assert/strict';
import { test } from 'node:test';
import { leanSample, movedTo } from './sized-jobs';
import { textOf } from './support/player';
import { HOSTS } from './support/sandbox';

async function assertClosed(box, run) {
  assert.deepEqual(
    run.children.map(({ agent }) => agent),
    ['pan-reviewer', 'pan-verifier'],
  );
  assert.match(run.main.answer, /"reason":"Phase 1 is complete/);
  assert.match(box.read('.planning/roadmap.md'), /- \[x\] \*\*Phase 1:[^]*\| 1\/1 \| Complete \|/);
  assert.equal(box.git('status', '--porcelain', '.planning', 'src', 'test'), '');
  assert.equal((await box.exec(['node', 'src/cli.js', 'tip', '40.00', '15'])).stdout, '46.00\n');
}

for (const host of HOSTS) {
  test(`on ${host}, one command closes a lean phase, and one more makes a quick change with no agent`, async () => {
    const { box, type } = await leanSample(host);

    await assertClosed(box, await type('exec-lean', '1'));
    const quick = await type('quick', 'Say Try in the usage line');

    assert.deepEqual([quick.children, JSON.parse(quick.main.answer).status], [[], 'Tested']);
    assert.match(box.read('.planning/state.md'), /\| 1 \| The usage line says Try \|/);
    assert.equal(box.git('status', '--porcelain', '.planning', 'src'), '');
  });
}

for (const [first, second] of [
  ['claude', 'codex'],
  ['opencode', 'gemini'],
] as const) {
  if (!HOSTS.includes(first) || !HOSTS.includes(second)) continue;
  test(`a phase that is paused in mid-plan on ${first} is resumed and closed on ${second}`, async () => {
    const begun = await leanSample(first);
    await begun.type('exec-lean', '1', 'interrupted');
    await begun.type('pause');

    const { box, type } = await movedTo(second, begun.box);
    const resumed = await type('resume');

    await assertClosed(box, resumed);
    assert.match(
      textOf(resumed.main.requests.at(-1)),
      /paused this plan[^]*Not committed: .*test\/tip\.test\.js[^]*Round half up/,
    );
    assert.equal(box.git('log', '--format=%s').match(/add the split command/g).length, 1);
  });
}
