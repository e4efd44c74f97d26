import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ownIdentity } from '../../src/platform/processes/identity';
import { withLock } from '../../src/store/lock';
import { scratchFolder, writeFiles } from '../support/scratch';

function lockHeldBy(holder) {
  const dir = scratchFolder();
  const { pid, birth, realm, since } = { ...ownIdentity(), since: Date.now(), ...holder };
  writeFiles(dir, { [`lock/${pid}-${birth}-${realm}-${since}`]: '' });
  return { dir, path: join(dir, 'lock') };
}

test('a live holder is waited for, and the work never runs unlocked', () => {
  const { path } = lockHeldBy({});
  assert.throws(() => withLock(path, () => assert.fail('ran unlocked'), 40), { code: 'lock_timeout' });
});

test('a dead holder is taken over from, and nothing is left behind', () => {
  const { dir, path } = lockHeldBy({ pid: spawnSync(process.execPath, ['-e', '']).pid });
  assert.equal(
    withLock(path, (lock) => lock.isStillHeld(), 40),
    true,
  );
  assert.deepEqual(readdirSync(dir), []);
});

test(
  'a holder whose process id has gone to another process is dead',
  { skip: process.platform !== 'linux' },
  () => {
    assert.equal(
      withLock(lockHeldBy({ birth: '1' }).path, () => 'ran', 40),
      'ran',
    );
  },
);

test('a holder in another sandbox is judged by its age, since its id means nothing here', () => {
  const { path } = lockHeldBy({ realm: 'elsewhere', since: Date.now() - 60_000 });
  assert.equal(
    withLock(path, () => 'ran'),
    'ran',
  );
});

test('the lock is released when the work throws', () => {
  const path = join(scratchFolder(), 'lock');
  assert.throws(() => withLock(path, () => assert.fail('broke')), /broke/);
  assert.equal(
    withLock(path, () => 'ran', 40),
    'ran',
  );
});

test('the work runs once a live holder lets go, and each new holder gets the whole patience', (t) => {
  const { dir, path } = lockHeldBy({});
  const { pid, birth, realm } = ownIdentity();
  let [now, sleeps] = [Date.now(), 0];
  t.mock.method(Date, 'now', () => now);
  t.mock.method(Atomics, 'wait', () => {
    now += 15;
    if (++sleeps % 2 === 0) rmSync(path, { recursive: true });
    if (sleeps === 2 || sleeps === 4) writeFiles(dir, { [`lock/${pid}-${birth}-${realm}-${now}`]: '' });
  });

  assert.equal(
    withLock(path, () => sleeps, 40),
    6,
  );
});

test('a young holder in another sandbox is waited for', () => {
  const { path } = lockHeldBy({ realm: 'elsewhere' });
  assert.throws(() => withLock(path, () => assert.fail('ran unlocked'), 0), { code: 'lock_timeout' });
});

test("a dead process's half-made claim is cleared away, and a live one's is not", () => {
  const dir = scratchFolder();
  const { pid, birth, realm } = ownIdentity();
  const live = `lock.${pid}-${birth}-${realm}-1`;
  writeFiles(dir, { [`${live}/a`]: '', 'lock.1--elsewhere-1/a': '', other: '' });

  withLock(join(dir, 'lock'), () => undefined);

  assert.deepEqual(readdirSync(dir).sort(), [live, 'other']);
});

test('a file in the lock that names no holder holds nothing', () => {
  const dir = scratchFolder();
  writeFiles(dir, { 'lock/.DS_Store': '' });

  assert.equal(
    withLock(join(dir, 'lock'), () => 'ran', 0),
    'ran',
  );
});
