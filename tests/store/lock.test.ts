import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ownIdentity } from '../../src/platform/process-identity';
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
