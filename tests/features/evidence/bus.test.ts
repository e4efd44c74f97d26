import assert from 'node:assert/strict';
import { test } from 'node:test';
import { projectWith } from '../../support/project';

const payloads = ({ entries }) => entries.map(({ payload }) => payload);

async function busWith(...messages: string[]) {
  const project = projectWith();
  for (const message of messages)
    await project.run(['bus', 'publish', 'orders', message, '--source', 'till']);
  return project;
}

test('a message is JSON where all of it is, and otherwise text', async () => {
  const project = await busWith('{"loaves": 2}', '42 // done', 'two\nlines');

  const drained = await project.run('bus drain orders');

  assert.deepEqual(payloads(drained), [{ loaves: 2 }, '42 // done', 'two\nlines']);
  assert.deepEqual([drained.entries[0].source, drained.mode, drained.more], ['till', 'peek', false]);
  assert.equal((await project.run('bus drain orders')).total, 3);
});

test('consuming removes only what it returns, and keeps a line that it cannot read', async () => {
  const project = await busWith('a', 'b', 'c');
  project.write('bus/orders.jsonl', `${project.read('bus/orders.jsonl')}{"torn`);

  const taken = await project.run('bus drain orders --mode consume --offset 1 --limit 1');

  assert.deepEqual([payloads(taken), taken.more, taken.malformed[0].line], [['b'], true, 4]);
  assert.deepEqual(payloads(await project.run('bus drain orders --mode consume')), ['a', 'c']);
  assert.equal(project.read('bus/orders.jsonl'), '{"torn');
});

test('archiving moves the whole channel aside, where the list still shows it', async () => {
  const project = await busWith('a', 'b');

  const { archive } = await project.run('bus drain orders --mode archive --limit 1');
  await project.run('bus publish orders c');

  assert.match(archive, /^\.planning\/bus\/orders-[\dTZ-]+\.archive\.jsonl$/);
  const { channels } = await project.run('bus list');
  assert.deepEqual(
    channels.map((channel) => [channel.messages, channel.archive]),
    [
      [2, true],
      [1, false],
    ],
  );
});

test('a channel that was never used is empty, and a name cannot be a path', async () => {
  const project = projectWith();

  for (const mode of ['peek', 'consume', 'archive'])
    assert.equal((await project.run(`bus drain none --mode ${mode}`)).total, 0);
  assert.equal(project.has('bus'), false);
  assert.match((await project.fail('bus publish ../roadmap x')).message, /letters, digits/);
});
