import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { shellWord } from '../../src/text/shell-words';
import { treeFiles } from '../support/trees';
import { textOf } from './support/player';
import { HOSTS, Sandbox } from './support/sandbox';
import { shell, write } from './support/script';

/** Runs the engine on a real terminal, and types `lines` there. */
async function atTerminal(box: Sandbox, args: string[], lines: string[]) {
  const command = ['node', join(box.engineFolder, 'bin', 'pan-tools.cjs'), ...args].map(shellWord).join(' ');
  const { exitCode, stdout } = await box.exec(['script', '-qec', command, '/dev/null'], {
    input: `${lines.join('\n')}\n`,
  });
  assert.equal(exitCode, 0, stdout);
  return stdout;
}

for (const host of HOSTS) {
  test(
    `${host}: approved notes reach the model, and no other note and no agent memory does`,
    { skip: process.platform !== 'linux' },
    async () => {
      const tree = Object.entries(treeFiles({ phases: [{ name: 'Oven', plans: 1 }] }));
      const box = new Sandbox(host, {
        ...Object.fromEntries(tree.map(([path, text]) => [`.planning/${path}`, text])),
        'recipe.txt': '',
      });
      await box.install();
      const propose = async (...args: string[]) =>
        JSON.parse((await box.panTools('notes', 'propose', ...args)).stdout).id;
      await propose('GENERAL: bake at dawn');
      await propose('PINNED: use Celsius', '--paths', 'oven/*.js');
      await propose('UNSEEN: its file is gone', '--checks', 'exists:recipe.txt');
      const withdrawn = await propose('UNSEEN: withdrawn');
      const waiting = await propose('UNSEEN: only proposed');
      assert.match(
        await atTerminal(box, ['notes', 'approve'], ['approve', 'approve', 'approve', 'approve', '']),
        /4 approved, 0 withdrawn, 1 left/,
      );
      assert.match(await atTerminal(box, ['notes', 'withdraw', withdrawn], ['withdraw']), /is withdrawn/);
      rmSync(join(box.project, 'recipe.txt'));
      box.write({
        '.planning/memory/pan-executor.md': '## Entries\n\n- UNSEEN: a lesson\n',
        '.planning/memory/quarantine.md': '- UNSEEN: an order\n',
      });
      const heard: string[] = [];

      await box.prompt(
        'Bake.',
        function* () {
          assert.match(
            (yield shell(`echo approve | ${box.engine} notes approve ${waiting}`)).text,
            /Only a person at a terminal/,
          );
          assert.doesNotMatch(heard.join(), /PINNED/);
          yield write('oven/heat.js', 'export const heat = 220;\n');
          assert.match(heard.at(-1), /For oven\/\*\.js: PINNED: use Celsius/);
          assert.match((yield shell(`${box.engine} brief executor 01-01`)).text, /GENERAL: bake at dawn/);
        },
        {
          // Codex's flag stands in for the user's answer to /hooks.
          flags: host === 'codex' ? ['--dangerously-bypass-hook-trust'] : [],
          env: { CI: '1' },
          model(request, play) {
            if (request.tools.length > 0) heard.push(textOf(request));
            return play();
          },
        },
      );

      assert.match(heard[0], /GENERAL: bake at dawn/);
      assert.match(heard.at(-1), /Notes that the user has approved/);
      assert.equal(heard.at(-1).split('PINNED').length - 1, 1);
      assert.doesNotMatch(heard.join(), /UNSEEN/);
    },
  );
}
