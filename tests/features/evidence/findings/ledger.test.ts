import assert from 'node:assert/strict';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { blockingFindings } from '../../../../src/features/evidence/findings/ledger';
import { placeOf } from '../../../../src/planning/finding-terms';
import { bakery, CRASH, judge, NAMING, phaseOne, reportText, statuses } from '../../../support/judges';

const dismiss = (project, id: string) =>
  project.run(`findings dispose ${id} --as dismissed --reason "It is our word"`);
const row = (fields: object) => `${JSON.stringify({ v: 1, ts: '2027-01-15T08:00:00Z', ...fields })}\n`;
const origin = { phase: '01', milestone: 'v1.0', agent: 'pan-reviewer' };
const finding = (id: string, more = {}) =>
  row({ kind: 'finding', id, verdict_id: 'v_1', ...origin, ...CRASH, ...more });
const verdict = (...ids: string[]) =>
  row({ kind: 'verdict', verdict_id: 'v_1', ...origin, outcome: 'fail', finding_ids: ids });

function blocking(project) {
  const { tree, phase } = phaseOne(project);
  return blockingFindings(tree, phase).map(({ id }) => id);
}

test("a ledger that the earlier PAN wrote is folded by its rows' order", async () => {
  const project = bakery();
  const disposed = (id, disposition) => row({ kind: 'disposition', id, disposition, reason: 'Because' });
  const rows = [
    verdict('f_1', 'f_2'),
    finding('f_1'),
    finding('f_2'),
    disposed('f_1', 'fixed'),
    disposed('f_2', 'deferred'),
    verdict('f_1', 'f_2'),
  ];
  project.write('findings.jsonl', `\uFEFF${rows.join('\n').replaceAll('\n', '\r\n')}`);

  assert.deepEqual(await statuses(project), ['open', 'deferred']);
  assert.deepEqual(blocking(project), ['f_1']);
});

test('every line that cannot be read is reported with its place, and survives a write', async () => {
  const project = bakery();
  const damaged = [
    finding('f_1'),
    row({ kind: 'disposition', id: 'f_1', disposition: 'dismissed' }),
    row({ kind: 'disposition', id: 'f_9', disposition: 'fixed' }),
    finding('f_2', { severity: 'dire' }),
    finding('f_3', { v: 2 }),
    '{"v":1,"kind":"find',
  ].join('');
  project.write('findings.jsonl', damaged);

  const { malformed } = await judge(project, [NAMING]);

  assert.deepEqual(
    malformed.map(({ line }) => line),
    [2, 3, 4, 5, 6],
  );
  assert.ok(project.read('findings.jsonl').startsWith(`${damaged}\n`));
  assert.deepEqual(blocking(project), ['f_1']);
  assert.match(
    await project.run('findings list --raw'),
    /findings\.jsonl, line 2, cannot be read: it has no "reason"/,
  );
});

test('a finding whose line was cut out is missed', async () => {
  const project = bakery();
  project.write('findings.jsonl', verdict('f_1'));

  assert.match((await project.run('findings list')).malformed[0].problem, /lists finding f_1/);
});

test('findings follow their phase when it is renumbered, and stay behind with an archived one', async () => {
  const project = bakery();
  await judge(project, [CRASH], {}, 'review', 'phases/03-boxes');
  project.remove('phases/02-oven');
  renameSync(join(project.dir, '.planning/phases/03-boxes'), join(project.dir, '.planning/phases/02-boxes'));
  assert.deepEqual(
    [await statuses(project, '--phase 2'), await statuses(project, '--phase 3')],
    [['open'], []],
  );

  project.write('findings.jsonl', finding('f_1'));
  project.write('milestones/v1.0-phases/01-flour/01-01-plan.md', '');
  assert.deepEqual(blocking(project), []);
  assert.deepEqual(await statuses(project, '--phase 1 --milestone 1.0'), ['open']);
});

test('disposing needs a reason and known ids, and is all or nothing', async () => {
  const project = bakery();
  const [first, second] = (await judge(project, [CRASH, NAMING])).finding_ids;

  assert.match((await project.fail(`findings dispose ${first} --as deferred`)).message, /needs a reason/);
  assert.match((await project.fail('findings dispose --open --as fixed')).message, /--phase N --open/);
  assert.match(
    (await project.fail(`findings dispose ${first} ${second.slice(0, -1)} --as fixed`)).message,
    new RegExp(`Did you mean ${second}`),
  );
  assert.equal((await project.fail('findings dispose --phase 2 --open --as fixed')).error, 'nothing_open');

  assert.deepEqual((await project.run(`findings dispose ${first},${second} --as fixed`)).disposed, [
    first,
    second,
  ]);
});

test("debt is a milestone's deferred and open findings, by phase", async () => {
  const project = bakery();
  await judge(project, [NAMING], {}, 'review', 'phases/02-oven');
  await judge(project, [CRASH, NAMING, { ...CRASH, where: 'src/oven.js', severity: 'medium' }]);
  await project.run(
    'findings dispose --phase 1 --open --severity high --as deferred --reason "After the opening"',
  );
  await project.run('findings dispose --phase 1 --open --severity medium --as fixed');

  const debt = await project.run('findings debt');

  assert.deepEqual(
    debt.phases.map(({ phase, deferred, open }) => [phase, deferred.length, open.length]),
    [
      ['01', 1, 1],
      ['02', 0, 1],
    ],
  );
  assert.deepEqual([debt.deferred_count, debt.open_count], [1, 2]);
  assert.match(await project.run('findings debt --raw'), /crashes the mixer \(After the opening\)/);
  assert.deepEqual((await project.run('findings debt --milestone v9')).phases, []);
});

test('a dismissed finding is kept out while its file is unchanged, and comes back open after', async () => {
  const project = bakery();
  const [id] = (await judge(project, [NAMING])).finding_ids;
  await dismiss(project, id);
  project.editFile('src/dough.js', '\n', '\r\n');

  const quiet = await judge(project, [
    { ...NAMING, summary: 'The name "knead" hides what this function is returning' },
  ]);
  assert.deepEqual([quiet.suppressed, quiet.finding_ids, quiet.outcome], [[id], [], 'pass']);
  assert.equal(await project.run('findings suppressions --raw'), '1');

  project.editFile('src/dough.js', 'length', 'size');
  assert.equal(await project.run('findings suppressions --raw'), '0');
  assert.deepEqual((await judge(project, [NAMING])).reopened, [id]);
  assert.deepEqual(await statuses(project), ['open']);
});

test('a dismissal holds in other phases once it has been made in two', async () => {
  const project = bakery();
  await dismiss(project, (await judge(project, [NAMING])).finding_ids[0]);

  const second = await judge(project, [NAMING], {}, 'review', 'phases/02-oven');
  assert.equal(second.suppressed, undefined);
  await dismiss(project, second.finding_ids[0]);

  assert.equal((await judge(project, [NAMING], {}, 'review', 'phases/03-boxes')).suppressed.length, 1);
  assert.equal((await judge(project, [NAMING], {}, 'plan-check', 'phases/03-boxes')).suppressed, undefined);
});

test('logic, security, fileless and worsened findings are never suppressed', async () => {
  const cases: [object, object, string][] = [
    [CRASH, {}, 'review'],
    [{ ...NAMING, summary: 'The password is written to the log' }, {}, 'review'],
    [{ ...NAMING, where: 'everywhere' }, {}, 'review'],
    [NAMING, {}, 'hardening'],
    [NAMING, { severity: 'high' }, 'review'],
  ];
  for (const [first, change, kind] of cases) {
    const project = bakery();
    await dismiss(project, (await judge(project, [first], {}, kind)).finding_ids[0]);
    await judge(project, [{ ...first, ...change }], {}, kind);
    assert.deepEqual(await statuses(project), ['open'], JSON.stringify(first));
  }
});

test('a place is read in the forms that judges write', () => {
  for (const where of [
    'src/a b.js:12',
    '`./src/a b.js:12-14`',
    'src\\a b.js#L12',
    'src/a b.js (line 12)',
    'src/a b.js, line 12',
  ])
    assert.deepEqual(placeOf(where), { file: 'src/a b.js', line: 12 }, where);
  assert.deepEqual(placeOf(null), { file: undefined, line: undefined });
});

test('a report that is unreadable, or was never recorded and holds something serious, is pointed out', async () => {
  const project = bakery();
  const unrecorded = async (text: string) => {
    project.write('phases/01-dough/01-review.md', text);
    return (await project.run('findings list')).unrecorded.map(({ message }) => message).join();
  };

  assert.match(await unrecorded(reportText([CRASH])), /never recorded.*crashes the mixer/);
  assert.match(await unrecorded('```pan-verdict\n{\n```\n'), /cannot be read/);
  assert.equal(await unrecorded(reportText([NAMING])), '');
  assert.equal(await unrecorded('# A review from another tool\n'), '');
  await judge(project, [CRASH]);
  assert.equal(await unrecorded(reportText([CRASH])), '');
});
