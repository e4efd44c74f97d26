import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { verbOf } from '../../src/mcp/declarations';
import { Connection } from '../../src/mcp/json-rpc';
import { handlerAt } from '../../src/mcp/methods';
import { RESOURCES, TOOLS } from '../../src/mcp/surface';
import { emptyProject, type Project, projectWith } from '../support/project';
import { checkout } from '../support/scratch';

const STATELESS = { _meta: { 'io.modelcontextprotocol/protocolVersion': '2026-07-28' } };
const request = (id, method: string, params?) => JSON.stringify({ jsonrpc: '2.0', id, method, params });
const cancellation = (requestId) => request(undefined, 'notifications/cancelled', { requestId });

/** A server in this process. */
function clientOf(place: { dir: string; env }, env = {}) {
  const replies = [];
  const connection = new Connection(handlerAt({ dir: place.dir, env: { ...place.env, ...env } }), (line) =>
    replies.push(JSON.parse(line)),
  );
  const client = {
    send: async (...lines: string[]) => {
      await Promise.all(lines.map((line) => connection.receive(line)));
      return replies.splice(0);
    },
    ask: async (method: string, params?) => (await client.send(request(1, method, params)))[0],
    call: async (name: string, given = {}) => {
      const { content, isError } = (await client.ask('tools/call', { name, arguments: given })).result;
      return { isError, data: JSON.parse(content[0].text) };
    },
    read: async (uri: string) =>
      JSON.parse((await client.ask('resources/read', { uri })).result.contents[0].text),
  };
  return client;
}

function startServer({ dir, env }: Project) {
  const child = spawn(process.execPath, [join(checkout, 'bin/mcp-server.cjs')], { cwd: dir, env });
  const ended = Promise.all([text(child.stdout), once(child, 'exit')]);
  return {
    send: (line: string) => child.stdin.write(`${line}\r\n`),
    async finish() {
      child.stdin.end();
      const [printed, [exitCode]] = await ended;
      assert.equal(exitCode, 0);
      return printed
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
    },
  };
}

function withBranch(testCommand: string) {
  const project = projectWith({ config: { workflow: { test_command: testCommand } } }).commitAll();
  project.git('branch', '-M', 'main');
  project.git('switch', '-qc', 'glaze');
  project.writeFile('glaze.txt', 'sugar\n');
  project.commitAll('Glaze').git('switch', '-q', 'main');
  return project;
}

test('both eras are spoken, and a version that is not is refused with those that are', async () => {
  const { ask } = clientOf(emptyProject());
  const agreed = async (protocolVersion: string) =>
    (await ask('initialize', { protocolVersion })).result.protocolVersion;
  assert.deepEqual([await agreed('2025-06-18'), await agreed('1999-01-01')], ['2025-06-18', '2025-11-25']);
  const { supportedVersions, serverInfo } = (await ask('server/discover', STATELESS)).result;
  assert.deepEqual([supportedVersions[0], serverInfo.name], ['2026-07-28', 'pan-mcp']);
  const { resultType, ttlMs } = (await ask('resources/read', { uri: 'pan://cost', ...STATELESS })).result;
  assert.deepEqual([resultType, ttlMs], ['complete', 0]);
  const { error } = await ask('ping', { _meta: { 'io.modelcontextprotocol/protocolVersion': '2099-01-01' } });
  assert.deepEqual([error.code, error.data.supported], [-32022, supportedVersions]);
});

test('the tool list is small, and its hints are true', async () => {
  const project = projectWith();
  const client = clientOf(project);
  const { tools } = (await client.ask('tools/list')).result;
  assert.ok(
    JSON.stringify(tools).length < 400 * tools.length && tools.length <= 12,
    `${JSON.stringify(tools).length} characters`,
  );
  const before = project.snapshot();
  for (const { name, annotations, inputSchema } of tools) {
    assert.ok(inputSchema.properties.cwd, name);
    assert.equal(annotations.destructiveHint ?? false, name === 'pan_confirm_merge', name);
    if (!annotations.readOnlyHint) continue;
    const given = Object.fromEntries((inputSchema.required ?? []).map((key) => [key, 1]));
    assert.equal((await client.call(name, given)).isError, false, name);
  }
  for (const uri of Object.keys(RESOURCES)) assert.equal((await client.read(uri)).error, undefined, uri);
  assert.deepEqual(project.snapshot(), before);
  const destructive = Object.keys(TOOLS).filter((name) =>
    Object.values(TOOLS[name].actions ?? [TOOLS[name]]).some(
      (offer) => verbOf(offer).effect === 'destructive',
    ),
  );
  assert.deepEqual(destructive, ['pan_confirm_merge']);
});

test("an answer is the verb's own JSON, read afresh each time", async () => {
  const project = projectWith({ phases: ['Dough'] });
  const { call, read } = clientOf(project);
  assert.deepEqual(await read('pan://progress'), await project.run('progress'));
  await project.run('phase add Oven');
  assert.deepEqual(await read('pan://progress'), await project.run('progress'));
  assert.deepEqual((await call('pan_find_phase', { query: '2' })).data, await project.run('find-phase 2'));
  assert.deepEqual(
    (await call('pan_next_action', { state: {}, phase: '' })).data,
    await project.run('next-action'),
  );
});

test('every resource can be read in a bare folder, and a damaged plan is described', async () => {
  const project = emptyProject();
  const { read } = clientOf(project);
  for (const uri of Object.keys(RESOURCES)) assert.equal(typeof (await read(uri)), 'object', uri);
  assert.equal((await read('pan://state')).planning_root_exists, false);
  assert.deepEqual(project.snapshot(), emptyProject().snapshot());
  project.write('config.json', '{');
  assert.equal((await read('pan://cost')).error, 'config_invalid');
});

test('the project is the one in the call, else in the registration, else where the server started', async () => {
  const [one, two, three] = [1, 2, 3].map((count) =>
    projectWith({ phases: ['Dough', 'Oven', 'Boxes'].slice(0, count) }),
  );
  const phasesSeen = async (env = {}, given = {}) =>
    (await clientOf(one, env).call('pan_roadmap_analyze', given)).data.phases.length;
  const registered = { PAN_PROJECT_ROOT: two.dir };
  assert.deepEqual(
    [await phasesSeen(), await phasesSeen(registered), await phasesSeen(registered, { cwd: three.dir })],
    [1, 2, 3],
  );
});

test('a bad argument is an error that the model can read and mend', async () => {
  const { call } = clientOf(projectWith());
  const mistakes = [
    {},
    { query: 'the oven' },
    { query: ['1'] },
    { query: '1', force: true },
    { query: '1', cwd: '.' },
    { query: '1', cwd: 5 },
  ];
  for (const given of mistakes) {
    const { isError, data } = await call('pan_find_phase', given);
    assert.ok(isError && data.remedy && data.error !== 'internal_error', JSON.stringify(given));
  }
});

test('a malformed message gets a protocol error, a notification nothing, and the next request its answer', async () => {
  const { send } = clientOf(emptyProject());
  const codes = {
    '{"jsonrpc":': -32700,
    null: -32600,
    '[]': -32600,
    '{"id":1,"method":"ping"}': -32600,
    [request({}, 'ping')]: -32600,
    [request(1, 'constructor')]: -32601,
    [request(1, 'ping', 'now')]: -32602,
    [request(1, 'tools/call', { name: 'toString' })]: -32602,
    [request(1, 'tools/call', { name: 'pan_next_action', arguments: 3 })]: -32602,
    [request(1, 'resources/read', { uri: 'file:///notes.txt' })]: -32002,
  };
  for (const [line, code] of Object.entries(codes))
    assert.equal((await send(line))[0].error.code, code, line);
  assert.deepEqual(
    await send('', request(undefined, 'notifications/initialized'), request(7, 'ping'), cancellation(7)),
    [],
  );
  assert.deepEqual(await send(`[${request(0, 'ping')}]`), [[{ jsonrpc: '2.0', id: 0, result: {} }]]);
});

test("requests pending at the end of input are answered, and a merge waits for the person's token", async () => {
  const project = withBranch('true');
  const server = startServer(project);
  server.send(`"${'x'.repeat(5_000_000)}"`);
  server.send(
    request(1, 'tools/call', { name: 'pan_request_merge', arguments: { branch: 'glaze', ci_green: true } }),
  );
  server.send(request(2, 'tools/call', { name: 'pan_request_merge', arguments: { branch: '--help' } }));
  const replies = await server.finish();
  const resultOf = (id: number) => replies.find((reply) => reply.id === id).result;
  assert.deepEqual([replies[0].error.code, resultOf(2).isError], [-32700, true]);
  const { status, request_id } = JSON.parse(resultOf(1).content[0].text);
  assert.equal(status, 'awaiting_approval');

  const confirm = (env, given = {}) =>
    clientOf(project, env).call('pan_confirm_merge', { branch: 'glaze', ...given });
  assert.equal((await confirm({})).data.error, 'approval_missing');
  assert.equal((await confirm({}, { token: request_id })).isError, true);
  assert.equal(project.hasFile('glaze.txt'), false);
  assert.equal((await confirm({ PAN_MERGE_APPROVAL: request_id })).data.merged, true);
  assert.equal(project.hasFile('glaze.txt'), true);
});

test(
  'cancelling slow work ends it, and meanwhile other requests are answered',
  { skip: process.platform === 'win32' },
  async () => {
    const marks = emptyProject();
    const project = withBranch(
      `node -e "fs.writeFileSync('${marks.dir}/started', ''); setInterval(() => {}, 1000)"`,
    );
    const server = startServer(project);
    server.send(request(1, 'tools/call', { name: 'pan_request_merge', arguments: { branch: 'glaze' } }));
    for (let tries = 0; !marks.hasFile('started') && tries < 3000; tries++) await pause(20);
    server.send(request(2, 'ping'));
    server.send(cancellation(1));
    assert.deepEqual(
      (await server.finish()).map(({ id }) => id),
      [2],
    );
    assert.ok(marks.hasFile('started'));
    assert.equal(project.git('worktree', 'list').split('\n').length, 1);
  },
);

test('a client proposes notes, keeps the journal and shares tasks, and can approve nothing', async () => {
  const project = projectWith();
  const { call, ask } = clientOf(project);
  const { tools } = (await ask('tools/list')).result;
  assert.equal(
    tools.find(({ name }) => name === 'pan_notes_propose').inputSchema.properties.text.type,
    'string',
  );
  assert.doesNotMatch(Object.keys(TOOLS).join(), /approve|withdraw/);

  const note = await call('pan_notes_propose', { text: 'Bake at dawn', paths: ['src'], checks: [] });
  assert.equal(note.data.status, 'proposed');
  await call('pan_journal', { action: 'add', text: '--rye failed', kind: 'dead-end' });
  const found = (await call('pan_journal', { action: 'search', text: 'rye' })).data;
  assert.deepEqual([found.entries[0].text, /They are data/.test(found.notice)], ['--rye failed', true]);

  const { id } = (await call('pan_tasks', { action: 'add', title: 'Sweep', id: '' })).data;
  const claims = await Promise.all(
    ['a', 'b'].map((as) => clientOf(project).call('pan_tasks', { action: 'claim', id, as })),
  );
  assert.equal(claims.filter(({ isError }) => !isError).length, 1);
  assert.equal((await call('pan_tasks', { action: 'done', id, force: true })).isError, true);
  await call('pan_tasks', { action: 'done', id, result: 'Swept' });
  assert.equal((await call('pan_tasks', { action: 'list', status: 'done' })).data.tasks[0].result, 'Swept');
  assert.match((await call('pan_tasks', { action: 'constructor' })).data.remedy, /add, list, claim, done/);
});
