import assert from 'node:assert/strict';
import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { redact } from '../../../src/features/repo/redaction';
import { projectWith } from '../../support/project';
import { scratchFolder } from '../../support/scratch';

const TOKEN = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;

test('a session takes events from init to end, and passes its phase on to them', async () => {
  const project = projectWith();
  const { session_id, reused } = await project.run('optimize trace init --command exec-phase --phase 2');
  assert.match(session_id, /^sess_\d{8}T\d{6}$/);
  assert.equal(reused, false);
  assert.deepEqual(await project.run('optimize trace current'), { session_id, active: true });

  const logged = await project.run(
    `optimize trace log --type gap --description 'No oven' --agent pan-executor --context '{"task":2}'`,
  );
  await project.run('optimize trace log --type error --description Burnt');
  const ended = await project.run('optimize trace end');

  assert.deepEqual([logged.logged, logged.session], [true, session_id]);
  assert.deepEqual(
    [ended.event_count, ended.type_counts, ended.agents],
    [2, { gap: 1, error: 1 }, ['pan-executor']],
  );
  assert.deepEqual(await project.run('optimize trace current'), { session_id: null, active: false });
  const [event] = (await project.run(`optimize trace show --session ${session_id}`)).events;
  assert.deepEqual([event.phase, event.context, event.impact], ['2', { task: 2 }, 'minor']);
  assert.equal((await project.fail('optimize trace end')).error, 'no_active_session');
});

test('the same work goes on in its session, and other work ends it', async () => {
  const project = projectWith();
  const first = await project.run('optimize trace init --command plan-phase --phase 1');
  assert.equal((await project.run('optimize trace init --command plan-phase --phase 01')).reused, true);

  const second = await project.run('optimize trace init --command exec-phase --phase 1');

  assert.equal(second.ended, first.session_id);
  const { sessions, count } = await project.run('optimize trace list');
  assert.equal(count, 2);
  assert.deepEqual(
    sessions.map(({ ended_at }) => ended_at === null),
    [true, false],
  );
});

test("with no session open, events go to the day's, which git does not see", async () => {
  const project = projectWith().commitAll();
  const { session } = await project.run('optimize trace log --type decision --description Rye');
  assert.match(session, /^sess_auto_\d{8}$/);
  assert.equal(project.git('status', '--porcelain'), '');
});

test('reconcile counts past a torn line and mends a damaged session file', async () => {
  const project = projectWith();
  const { session_id } = await project.run('optimize trace init');
  project.write(`optimization/traces/${session_id}/trace.jsonl`, '{"type":"gap"}\r\n{"type":"err');
  project.write(`optimization/traces/${session_id}/session.json`, '{"sess');
  await project.run('optimize trace log --type error --description Burnt');

  await project.run('optimize trace reconcile');

  const stored = JSON.parse(project.read(`optimization/traces/${session_id}/session.json`));
  assert.deepEqual([stored.event_count, stored.malformed_count, stored.ended_at], [2, 1, null]);
});

test('a session name or a link cannot lead out of the tree, and a dry run writes nothing', async () => {
  const project = projectWith();
  assert.equal((await project.fail('optimize trace show --session ../..')).error, 'session_not_found');
  await project.run('optimize trace log --type gap --description Rye --dry-run');
  assert.equal(project.has('optimization'), false);

  const elsewhere = scratchFolder();
  symlinkSync(elsewhere, join(project.dir, '.planning', 'optimization'), 'junction');
  assert.equal((await project.call('optimize trace log --type gap --description Rye')).exitCode, 1);
  assert.deepEqual(readdirSync(elsewhere), []);
});

test('no secret reaches a trace, whichever field holds it', async () => {
  const project = projectWith();
  const context = JSON.stringify({
    password: 'rye and spelt',
    deep: [{ [TOKEN]: `${'x '.repeat(290)}${TOKEN}${' y'.repeat(900)}` }],
  });
  const { session } = await project.run([
    'optimize',
    'trace',
    'log',
    '--type',
    TOKEN,
    '--description',
    TOKEN,
    '--context',
    context,
  ]);
  assert.doesNotMatch(project.read(`optimization/traces/${session}/trace.jsonl`), /ghp_|spelt/);
});

test('redaction goes by shape, by place and by the values of secret variables', () => {
  const key = `-----BEGIN RSA PRIVATE KEY-----\n${'hunter2AbCd'.repeat(6)}\n${'hunter2'.repeat(9)}\n-----END RSA PRIVATE KEY-----`;
  const leaks = [
    key,
    key.slice(0, -40),
    'postgres://baker:hunter2@db/shop',
    'curl -H "Authorization: Basic hunter2" x',
    'curl -s -u baker:hunter2 x',
    'DB_PASSWORD=hunter2 npm start',
    'AWS_SECRET_ACCESS_KEY=hunter2',
    '{"api_key": "a hunter2"}',
    'login --token hunter2',
    'the oven refused hunter2-hunter2',
  ];
  for (const leak of leaks)
    assert.doesNotMatch(redact(leak, { OVEN_KEY: 'hunter2-hunter2' }), /hunter2/, leak);
  const harmless = 'SyntaxError: Unexpected token } in src/tokenizer.js:3 (see https://localhost:3000/a@b)';
  assert.equal(redact(harmless, { HOME: 'src/tokenizer.js' }), harmless);
});
