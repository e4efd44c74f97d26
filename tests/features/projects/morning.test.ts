import assert from 'node:assert/strict';
import childProcess from 'node:child_process';
import { readFileSync, renameSync } from 'node:fs';
import { test } from 'node:test';
import { emptyDesk, LONG_AGO, manifest, onTerminal, planned } from '../../support/desk';
import { bakery } from '../../support/night-work';
import { writeFiles } from '../../support/scratch';
import { nightShift } from '../../support/stand-in-hosts';

const look = (desk, line = 'today', options?) => onTerminal(() => desk.json(line, options));
const subjects = ({ moved }) => moved.flatMap(({ commits }) => commits.map(({ subject }) => subject));
const events = ({ moved }) => moved.flatMap((each) => each.events.map(({ text }) => text));
const risks = ({ at_risk }) =>
  Object.fromEntries(at_risk.map(({ slug, risks: own }) => [slug, own.map(({ text }) => text).join('; ')]));

test('news stays news until a person has seen it on a terminal', async () => {
  const desk = emptyDesk().repository('till');
  desk.commit('till', 'Take coins');
  await desk.text('scan .');

  assert.match(
    await desk.text('today'),
    /^News in 1 of 1 project since 24 h ago\.\n\ntill: 1 commit by Test\n {2}\w+ Take coins/,
  );
  for (const line of ['today --peek', 'today --days 2', 'today --dry-run', 'next', 'scan .'])
    await look(desk, line);
  await look(desk, 'today', { env: { CI: 'true' } });
  await onTerminal(() => desk.text('page'));
  assert.deepEqual(subjects(await look(desk)), ['Take coins']);
  assert.match(await desk.text('today'), /^Nothing moved in 1 project/);
  assert.deepEqual(subjects(await desk.json('today --days 2')), ['Take coins']);
});

test('a commit is news on any branch and whatever its date, even after the history was rewritten', async () => {
  const desk = emptyDesk().repository('till');
  await desk.text('scan .');
  assert.deepEqual(subjects(await look(desk)), []);

  desk.git('till', 'worktree', 'add', '-q', '-b', 'night', '../till-night');
  desk.commit('till-night', 'Pulled from long ago', {}, LONG_AGO);
  await desk.text('scan .');
  const day = await look(desk);
  assert.deepEqual(subjects(day), ['Pulled from long ago']);
  assert.deepEqual(risks(day), { till: '1 unpushed commit on night' });

  desk.git('till-night', 'commit', '-q', '--amend', '--allow-empty', '-m', 'Reworded');
  desk.git('till', 'reflog', 'expire', '--expire=now', '--all');
  desk.git('till', 'prune');
  assert.deepEqual(subjects(await look(desk)), ['Reworded']);
});

test('git is not started while nothing has changed, and every kind of change is still seen', async (t) => {
  const desk = emptyDesk().repository('till', { '.gitignore': 'logs\n', 'src/a.js': 'one', 'logs/a': '' });
  desk.repository('oven', {}, { remote: false });
  writeFiles(desk.dir, { 'loose/go.mod': '' });
  desk.age();
  await desk.text('scan .');
  const { mock } = t.mock.method(childProcess, 'spawn');
  desk.writeFile('till/logs/b', 'ignored');

  assert.deepEqual(risks(await desk.json('today')), { oven: 'no remote', loose: 'not in git' });
  assert.equal(mock.callCount(), 0);

  for (const [change, expected] of [
    [() => desk.writeFile('till/src/a.js', 'two'), '1 uncommitted change'],
    [() => desk.writeFile('till/src/b.js', ''), '2 uncommitted changes'],
    [() => desk.commit('till', 'Two'), '1 unpushed commit on main'],
    [() => desk.git('till', 'update-ref', 'refs/remotes/origin/main', 'HEAD'), undefined],
    [() => desk.removeFile('till/src/b.js'), '1 uncommitted change'],
  ]) {
    change();
    assert.equal(risks(await desk.json('today')).till, expected);
    desk.age();
    await desk.text('today');
  }
});

test('a refusal at the gate is news, and then the closing of the phase', async () => {
  const phases = [
    { name: 'Dough', complete: true },
    { name: 'Oven', plans: 1, done: 1 },
  ];
  const desk = emptyDesk().repository('bakery', planned({ phases }));
  await desk.text('scan .');
  await desk.call('phase gate 2 --dry-run', { in: 'bakery' });
  assert.deepEqual(events(await look(desk)), []);

  await desk.call('phase complete 2', { in: 'bakery' });
  assert.match(events(await desk.json('today')).join(), /^The gate refused phase 2: .*verif/);
  await desk.run('phase complete 2 --force --reason "Baked by hand"', { in: 'bakery' });
  assert.deepEqual(events(await look(desk)), ['Closed Phase 2: Oven']);
  assert.deepEqual(events(await look(desk)), []);

  desk.writeFile('bakery/.planning/roadmap.md', Buffer.from([0xff]));
  assert.match(events(await look(desk)).join(), /roadmap\.md is not UTF-8/);
  assert.equal((await desk.json('next')).next[0].command, '/pan:health');
});

async function busyDesk() {
  const desk = emptyDesk().repository('bakery', planned({ phases: ['Dough'] }), { remote: false });
  desk
    .repository('till', manifest({ scripts: { build: 'x' } }))
    .repository('oven')
    .repository('menu')
    .repository('shelf');
  desk.writeFile('oven/draft.txt', '');
  await desk.text('scan .');
  for (const slug of ['till', 'oven', 'shelf']) await desk.text(`north ${slug} The ${slug} "<b>works</b>"`);
  return desk;
}
let busy;

test("next gives one move a project with its fact, PAN's own first, and counts the missing norths in one line", async () => {
  const desk = await (busy ??= busyDesk());

  const { next, without_north, settled } = await desk.json('next');

  const { reason, command } = await desk.run('next-action', { in: 'bakery' });
  assert.deepEqual(
    next.map(({ slug, move, because }) => [slug, move, because]),
    [
      ['bakery', 'plan', reason],
      ['oven', 'save', 'Work is at risk: 1 uncommitted change.'],
      ['till', 'check', 'Nothing has ever checked that it builds.'],
    ],
  );
  assert.deepEqual([next[0].command, without_north, settled], [command, ['menu'], ['shelf']]);
  assert.match(await desk.text('next'), /^Nothing says what finished means in menu/m);
  assert.equal(await desk.text('next shelf'), 'Nothing is due in shelf.');
});

test('given a project, next opens the host that has PAN on that move, and only on a terminal', async () => {
  const desk = await (busy ??= busyDesk());
  assert.equal((await desk.fail('projects next bakery')).error, 'host_not_found');
  for (const host of ['claude', 'codex', 'gemini'])
    desk.program(host, `printf '%s\\n' "$PWD" ${host} "$@" > "${desk.home}/opened"`);
  const opened = () => readFileSync(`${desk.home}/opened`, 'utf8').trim().split('\n');
  assert.equal((await desk.fail('projects next bakery')).error, 'not_installed');
  const record = { format: 1, host: 'codex', dialect: { engine: 'pan-tools', commandPrefix: '$pan-' } };
  desk.writeFile('bakery/.codex/pan-wizard-core/host.json', JSON.stringify(record));

  assert.match(await desk.text('next bakery'), /On a terminal this starts.*\n {2}codex '\$pan-plan-phase 1'/);
  assert.throws(opened);
  await look(desk, 'next bakery');
  assert.deepEqual(opened(), [desk.path('bakery'), 'codex', '$pan-plan-phase 1']);
  await look(desk, 'next oven save --host gemini');
  assert.match(
    opened().slice(1).join(' '),
    /^gemini --prompt-interactive Some work .* finished when: The oven <b>works<\/b>$/,
  );

  assert.equal((await desk.fail('projects next bake')).error, 'project_not_found');
  assert.equal((await desk.fail('projects next oven build')).remedy, 'Its moves are: save.');
  assert.equal((await desk.fail('projects next oven save more')).error, 'usage');
});

test("the page holds the same moves, keeps a user's text as text, and names a project that is gone", async () => {
  const desk = await (busy ??= busyDesk());
  desk.commit('till', '<script>alert(1)</script>');
  renameSync(desk.path('menu'), desk.path('elsewhere'));

  const { path, sections } = await desk.text('page');

  const page = readFileSync(path, 'utf8');
  assert.equal(path, desk.catalogFile.replace('catalog.json', 'today.html'));
  assert.deepEqual(sections.slice(4), ['moved', 'next', 'risk', 'projects', 'left-out']);
  assert.doesNotMatch(page, /<script|<b>works/);
  for (const text of ['/pan:plan-phase 1', '&lt;script&gt;', '&lt;b&gt;works', 'menu is gone'])
    assert.ok(page.includes(text), text);
  desk.writeFile('today.html', 'Mine');
  assert.equal((await desk.fail('projects page --out today.html')).error, 'not_a_page');
  assert.equal((await desk.text('page --out all.html')).path, desk.path('all.html'));
});

test('a north is one sentence of at most 300 characters, and replacing it shows the old one', async () => {
  const desk = emptyDesk();
  writeFiles(desk.dir, { 'till/go.mod': '', 'oven/go.mod': '' });
  await desk.text('scan .');
  await desk.run(['projects', 'north', 'till', 'It takes\ncoins']);

  assert.equal(
    await desk.text('north till It takes cards'),
    'till  It takes cards\n\nBefore: It takes coins',
  );
  assert.equal((await desk.fail(`projects north till ${'x'.repeat(301)}`)).error, 'north_too_long');
  assert.match(await desk.text('north'), /^till {2}It takes cards\n\n1 project has no north: oven/);
  assert.equal((await desk.json('north till --clear')).previous, 'It takes cards');
  assert.deepEqual((await desk.json('north')).without, ['oven', 'till']);
});

test('an unattended run that stopped is news once, and a waiting note until it is answered', async () => {
  const shift = await nightShift(bakery([{ name: 'Dough', plans: 1 }]), () => 'exit 1');
  const user = { json: (line) => shift.project.run(`projects ${line} --json`) };
  await user.json('scan .');
  await look(user);
  await shift.project.run('notes propose "Weigh the flour first"');
  const { detail } = await shift.autodev('run --hosts claude --auto-approve all --max-units 1');
  const waiting = `1 note waits for your approval: \`pan-tools notes approve --cwd "${shift.project.dir}"\``;

  assert.deepEqual(events(await look(user)), [`Unattended run 1 stopped: ${detail}`, waiting]);
  assert.deepEqual(events(await look(user)), [waiting]);
});
