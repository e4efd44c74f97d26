// The plugin, called as OpenCode calls it. It starts the built hooks.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pluginFor } from '../../src/hosts/hooks/opencode-plugin';
import { projectWith } from '../support/project';
import { checkout } from '../support/scratch';
import { OVEN, TOKEN, traced } from './support';

const MODEL = { limit: { context: 132_000, output: 64_000 } };

async function opened(config = {}) {
  const project = projectWith({ phases: OVEN, config });
  const prompts = [];
  const client = { session: { promptAsync: async (request) => prompts.push(request) } };
  const hooks = await pluginFor(checkout).server({ directory: project.dir, client });
  const emit = (type, sessionID, properties = {}) => {
    hooks.event({ event: { type, properties: { sessionID, ...properties } } });
    return hooks.dispose();
  };
  const request = async (sessionID) => {
    const system = [];
    await hooks['experimental.chat.system.transform']({ sessionID, model: MODEL }, { system });
    return system;
  };
  const call = async (tool, args, result = { output: 'ok' }) => {
    const input = { tool, sessionID: 's1', callID: 'c1' };
    await hooks['tool.execute.before'](input, { args });
    await hooks['tool.execute.after']({ ...input, args }, result);
    return result.output;
  };
  return { project, hooks, prompts, emit, request, call };
}

test('a denial is thrown, and is not traced again as a failure', async () => {
  const { project, call, emit } = await opened({ hooks: { guard: 'enforce' } });
  const error = await call('write', { filePath: 'a.js', content: TOKEN }).catch(({ message }) => message);
  await emit('message.part.updated', 's1', { part: { tool: 'write', state: { status: 'error', error } } });
  await call('bash', { command: 'false' }, { output: '', metadata: { exit: 1 } });
  assert.match(error, /^PAN guard: /);
  assert.deepEqual(
    traced(project).map(({ category }) => category),
    ['credential', 'tool_error'],
  );
});

test("notes join the tool's result, and the position joins each request after a compaction", async () => {
  const { hooks, call, emit, request } = await opened();
  assert.deepEqual(await request('s1'), []);
  await emit('message.updated', 's1', { info: { role: 'assistant', tokens: { total: 80_000 } } });
  assert.match(
    await call('edit', { filePath: '.planning/state.md' }),
    /^ok\n\nPAN guard: .*\n\n.*compacted soon/,
  );
  await hooks['experimental.session.compacting']({ sessionID: 's1' });
  assert.match((await request('s1')).join(), /Phase: 2 of 2/);
});

test('an idle session is resumed once, but not after an interruption or while a subagent works', async () => {
  const { prompts, emit, request } = await opened({ workflow: { auto_advance: true } });
  await emit('session.error', 's1');
  await emit('session.idle', 's1');
  await emit('session.created', 'child', { info: { parentID: 's1' } });
  await Promise.all([request('s1'), request('child')]);
  await emit('session.idle', 's1');
  assert.deepEqual(prompts, []);

  for (const session of ['child', 's1', 's1']) await emit('session.idle', session);
  assert.deepEqual(
    prompts.map(({ path }) => path.id),
    ['s1'],
  );
  assert.match(prompts[0].body.parts[0].text, /next-action/);
});
