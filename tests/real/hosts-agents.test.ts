import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HOSTS as ADAPTERS } from '../../src/hosts/all';
import { SAMPLE_PROMPTS, samplePackage } from '../install/sample-package';
import { textOf } from './support/player';
import { HOSTS, Sandbox } from './support/sandbox';
import { shell, spawn } from './support/script';

const pan = samplePackage({ runnable: true });

/** How a request shows what an agent was given. Absent where the host has no such thing. */
const SIGNS = {
  claude: { writeTool: 'Write', effort: (body) => body.output_config.effort, cheapModel: /haiku/ },
  codex: { effort: (body) => body.reasoning.effort, cheapModel: /^gpt-6-luna$/ },
  gemini: { writeTool: 'write_file' },
  opencode: { writeTool: 'write' },
  copilot: { writeTool: 'create', cheapModel: /haiku/ },
};

for (const host of HOSTS) {
  const adapter = ADAPTERS.find(({ id }) => id === host);

  test(`${host}: agents get their tools, effort and model, and nest where we say that they can`, async () => {
    const { writeTool, effort, cheapModel } = SIGNS[host];
    const box = new Sandbox(host);
    await box.install([`--${host}`], pan);

    const { children } = await box.run('bake', '', function* () {
      yield spawn({
        agent: 'pan-baker',
        prompt: 'Bake a bun.',
        *script() {
          if (adapter.nestsAgents) yield spawn({ agent: 'pan-taster', prompt: 'Taste the dough.' });
        },
      });
      yield spawn({ agent: 'pan-taster', prompt: 'Taste the bun.' });
      if (cheapModel)
        yield spawn({
          agent: 'pan-taster',
          prompt: 'Taste it cheaply.',
          model: adapter.model('fast', () => undefined, {}),
        });
    });

    const opening = (prompt: string) => children.find((child) => child.prompt === prompt).requests[0];
    const [baker, taster] = [opening('Bake a bun.'), opening('Taste the bun.')];
    assert.doesNotMatch(
      textOf(taster),
      /Afterwards suggest/,
      "A subagent must not get its caller's conversation.",
    );
    if (writeTool)
      assert.deepEqual(
        [baker, taster].map(({ tools }) => tools.includes(writeTool)),
        [true, false],
      );
    if (effort)
      assert.deepEqual(
        [baker, taster].map(({ body }) => effort(body)),
        ['high', 'low'],
      );
    if (cheapModel) assert.match(opening('Taste it cheaply.').body.model, cheapModel);
    if (adapter.nestsAgents) assert.match(textOf(opening('Taste the dough.')), /You taste/);
    else
      assert.deepEqual(
        baker.tools.filter((tool) => /^(?:task|invoke_agent)$/.test(tool)),
        [],
      );
  });

  test(`${host}: of a global and a local copy, ${adapter.prevails} prevails, as doctor says`, async () => {
    const box = new Sandbox(host);
    for (const scope of ['global', 'local']) {
      const files = {
        'workflows/bake.md': `${SAMPLE_PROMPTS['workflows/bake.md']}\nThis is the ${scope} copy.\n`,
      };
      await box.install([`--${host}`, `--${scope}`], samplePackage({ runnable: true, files }));
    }
    const { main } = await box.run('bake');
    assert.equal(/This is the (\w+) copy/.exec(textOf(main.requests[0]))?.[1] ?? 'neither', adapter.prevails);
  });
}

if (HOSTS.includes('opencode')) {
  test("opencode: where the shell is set to ask, an agent's own rule still lets it call the engine", async () => {
    const box = new Sandbox('opencode', { 'opencode.json': '{ "permission": { "bash": "ask" } }' });
    await box.install(undefined, pan);
    function* script({ text }) {
      assert.match((yield shell(box.engineCalls(text)[0])).output, /"version"/);
    }
    await box.run('bake', '', () => [spawn({ agent: 'pan-baker', prompt: 'Bake a bun.', script })].values(), {
      asksPermission: true,
    });
  });
}
