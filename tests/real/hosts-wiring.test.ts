import assert from 'node:assert/strict';
import { test } from 'node:test';
import { samplePackage, TRAPS } from '../install/sample-package';
import { HOSTS, Sandbox } from './support/sandbox';
import { meeting, read, say, shell, spawn, write } from './support/script';

const pan = samplePackage({ runnable: true });

/** Undoes the escapes that a host leaves in, none of which changes the meaning for a reader or a shell. */
const plain = (text: string) =>
  text.replace(/\u2060|\\(?=\{)|:-(?=\})/g, '').replace('{{ args }}', '{{args}}');

for (const host of HOSTS) {
  test(`${host}: a command and two subagents at once reach the engine by the call that they were given`, async () => {
    const box = new Sandbox(host, { 'recipe.txt': 'Knead well.\n' });
    await box.install([`--${host}`], pan);
    const meet = meeting(2);
    const baker = (loaf: string) => ({
      agent: 'pan-baker',
      prompt: `Bake the ${loaf}.`,
      async *script({ text }) {
        assert.match(text, /You bake one loaf/);
        assert.ok(plain(text).includes(TRAPS));
        await meet();
        const { output } = yield shell(box.engineCalls(text)[0]);
        yield write(`oven/${loaf}.txt`, `${JSON.parse(output).version}\n`);
        yield say(`The ${loaf} is baked.`);
      },
    });

    const run = await box.run('bake', 'rye --hot', function* ({ text }) {
      assert.match(text, /rye --hot/);
      assert.ok(plain(text).includes(TRAPS), text.match(/It costs.*/)?.[0]);
      const version = yield shell(box.engineCalls(text)[0]);
      assert.equal(JSON.parse(version.output).core, box.engineFolder);
      const refusal = yield shell(`${box.engine} undo`);
      assert.equal(refusal.ok, false);
      assert.equal((yield shell('node -p 6*7')).output, '42', 'Our rule must not shut out other commands.');
      assert.match((yield read('recipe.txt')).text, /Knead well/);
      yield write('recipe.txt', 'Knead less.\n');
      const answers = yield spawn(baker('bun'), baker('roll'));
      assert.match(answers.text, /The bun is baked/);
      assert.match(answers.text, /The roll is baked/);
    });

    assert.deepEqual(run.complaints, []);
    assert.deepEqual(['recipe.txt', 'oven/bun.txt', 'oven/roll.txt'].map(box.read), [
      'Knead less.\n',
      '1.0.0\n',
      '1.0.0\n',
    ]);
  });
}
