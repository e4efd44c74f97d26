import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sample, scriptedParts } from '../../scripts/demo/scripted-team';
import { leanSample } from './sized-jobs';
import { HOSTS } from './support/sandbox';
import { say, write } from './support/script';

// Of the hosts, only Codex can keep the engine from committing, tagging or seeing the tests' names.
for (const host of HOSTS.filter((id) => id === 'codex')) {
  test(`on ${host}, a focus run finds, does and seals one item from its prompt alone`, async () => {
    const { box } = await leanSample(host);
    box.git('add', '-A');
    box.git('commit', '-qm', 'Install PAN');
    const { callIn, must } = scriptedParts({ engineCalls: (text) => box.engineCalls(text) });
    const found = {
      'what to do': 'Reword the usage',
      'P0 to P6': 'P4',
      'XS, S, M, L or XL': 'XS',
      'what goes wrong, and how to see it': 'It is curt',
      'what changed': 'reword the usage',
      files: 'src/cli.js',
    };

    const run = await box.run('focus-auto', 'cleanup', function* ({ text }) {
      yield* must(`${callIn(text, 'focus auto --raw')} --category cleanup --max-cycles 1 --clean-seal`);
      for (let round = 0; round < 8; round++) {
        const { step } = JSON.parse(yield* must(callIn(text, 'focus next')));
        if (!step) break;
        for (const command of step.run ?? []) yield* must(command);
        if (step.name === 'survey') yield* must(callIn(text, 'focus add', found));
        if (step.name === 'build') {
          yield write('src/cli.js', sample('start/src/cli.js').replace('Usage', 'Try'));
          yield* must(callIn(text, 'commit', found));
        }
        if (step.close) yield* must(step.close);
      }
      yield say(yield* must(callIn(text, 'focus auto --status')));
    });

    assert.deepEqual(run.complaints, []);
    assert.match(
      run.main.answer,
      /completed \| 1 of 1 cycle .* 1 done, 0 failed \| tests 2 -> 2 .* sealed at/,
    );
    assert.match(box.git('tag'), /pan-rollback-focus-/);
    assert.equal(box.git('status', '--porcelain', '.planning', 'src'), '');
  });
}
