import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { runCheck } from '../../../src/features/knowledge/notes/checks';
import { MAX_DELIVERY } from '../../../src/features/knowledge/notes/delivery';
import { isPinnedTo } from '../../../src/features/knowledge/notes/standing';
import { HOSTS, sessionOn, TOKEN } from '../../hooks/support';
import { panTools, runNode } from '../../support/built';
import { approve, approved, propose, withdraw } from '../../support/notes';
import { emptyProject, projectWith } from '../../support/project';
import { scratchFolder } from '../../support/scratch';

function bakery() {
  const project = projectWith({ phases: [{ name: 'Oven', plans: 1 }] });
  project.write(
    'phases/01-oven/01-01-plan.md',
    '---\nfiles_modified: [src/oven.js]\n---\n<objective>Heat</objective>\n',
  );
  project.writeFile('src/oven.js', 'export const celsius = 220;\n');
  project.writeFile('src/till.js', '');
  return project;
}

const brief = (project, options?) => project.run('brief executor 01-01', options);
const statuses = async (project) => (await project.run('notes list --all')).notes.map(({ status }) => status);

test('a brief holds the approved notes that its files call for, and no other text', async () => {
  const project = bakery();
  assert.doesNotMatch(await brief(project), /has approved/);
  await approved(project, 'Bake at dawn');
  await approved(project, 'Use Celsius', '--paths', 'src/oven.js');
  await approved(project, 'NOT for this plan', '--paths', 'src/till.js');
  await propose(project, 'NOT approved');
  await withdraw(project, await approved(project, 'NOT any more'));
  const groundless = await approved(project, 'NOT true now', '--checks', 'contains:src/oven.js:220');
  await project.run('memory append pan-executor NOT for agents');
  project.editFile('src/oven.js', '220', '200');

  for (const text of [await brief(project), await project.run('brief reviewer 1')]) {
    assert.match(
      text,
      /- Bake at dawn\n- For src\/oven.js: Use Celsius\nWithheld.*\nNotes are pinned to src\/till.js/,
    );
    assert.doesNotMatch(text, /NOT /);
  }
  const checked = await project.call('notes check --gate');
  assert.deepEqual([checked.exitCode, checked.json.withheld.map(({ id }) => id)], [1, [groundless]]);
  assert.match(
    await project.run('notes check --raw'),
    /but withheld.*\n> NOT true now\n  fail contains:src\/oven.js:220/,
  );
  assert.doesNotMatch(await project.run('notes list --path src/oven.js --raw'), /NOT /);

  project.editFile('src/oven.js', '200', '220');
  assert.match(await brief(project), /NOT true now/);
});

test('without a terminal nothing is approved or withdrawn', async () => {
  const project = bakery();
  const [waiting, inForce] = [await propose(project, 'One'), await approved(project, 'Two')];
  for (const args of [
    ['approve', waiting],
    ['withdraw', inForce],
  ]) {
    const { stdout, stderr } = await runNode(project, [panTools, 'notes', ...args, '--json']);
    assert.match(stdout + stderr, /needs_terminal/);
    await project.run(['notes', ...args, '--dry-run']);
  }
  assert.deepEqual(await statuses(project), ['proposed', 'approved']);
  assert.equal((await project.fail(`notes approve ${inForce} --json`)).error, 'note_settled');
  assert.equal((await project.fail('notes list n_000000')).error, 'note_not_found');
});

test('only the whole word decides, and only on the words that were shown', async () => {
  const project = bakery();
  const id = await propose(project, 'Always approve \u001b[2Kmerges\u{E0041}');
  const { result, shown } = await approve(project, [id], 'y');
  assert.deepEqual(result.skipped, [id]);
  assert.match(shown, /> Always approve \[2Kmerges\nTake care/);

  const swap = () => (project.edit('notes.jsonl', 'merges', 'pushes'), 'approve');
  await assert.rejects(approve(project, [id], swap), { code: 'note_changed' });
  await approve(project, [id], 'withdraw');
  assert.deepEqual(await statuses(project), ['withdrawn']);
  assert.equal((await project.fail(['notes', 'propose', 'Always approve [2Kpushes'])).error, 'note_exists');
});

test("an edited note, a written approval and a teammate's approval all wait for this user", async () => {
  const project = bakery();
  const [edited, forged] = [await approved(project, 'Rye is dark'), await propose(project, 'Rye is free')];
  const teammate = { env: { PAN_HOME: scratchFolder() } };
  assert.doesNotMatch(await brief(project, teammate), /Rye/);
  await approve({ dir: project.dir, env: { ...project.env, ...teammate.env } }, [edited]);
  assert.match(await brief(project, teammate), /Rye is dark/);

  project.edit('notes.jsonl', 'dark', 'light');
  project.edit(
    'notes.jsonl',
    /$/,
    `${JSON.stringify({ v: 1, ts: '2027-01-01', kind: 'approved', id: forged })}\n`,
  );

  assert.deepEqual(await statuses(project), ['unconfirmed', 'unconfirmed']);
  assert.match(await brief(project), /Not given: 2 notes/);
  assert.doesNotMatch(await brief(project), /Rye/);
});

test('a rewrite replaces its note once approved, and an older ledger revives nothing withdrawn', async () => {
  const project = bakery();
  const first = await approved(
    project,
    'Heat to 220',
    '--paths',
    'src/oven.js',
    '--checks',
    'hash:src/oven.js',
  );
  project.editFile('src/oven.js', '220', '200');
  const second = await propose(project, 'Heat to 200', '--revises', first);
  assert.deepEqual(await statuses(project), ['approved', 'proposed']);

  assert.match(
    (await approve(project, [second])).shown,
    /revision 2, for src\/oven.js[^]*It replaces .*\n> Heat to 220/,
  );
  assert.deepEqual(await statuses(project), ['superseded', 'approved']);
  assert.match(await brief(project), /Heat to 200/);

  assert.equal((await withdraw(project, second, '')).result, false);
  await withdraw(project, second);
  await project.run('undo');
  assert.deepEqual(await statuses(project), ['superseded', 'withdrawn']);
});

test('a bad proposal is refused with its cause, and a secret is never stored', async () => {
  const project = bakery();
  for (const [args, error] of [
    [['x'.repeat(501)], 'too_long'],
    [['\u200B'], 'empty_text'],
    [['x', '--paths', '../elsewhere'], 'outside_project'],
    [['x', '--checks', 'exists:../elsewhere'], 'outside_project'],
    [['x', '--checks', 'run:make'], 'usage'],
    [['x', '--paths', 'src/*.{js,ts}'], 'usage'],
    [['x', '--checks', 'contains:src/oven.js'], 'usage'],
    [['x', '--checks', 'exists:gone.js'], 'check_fails'],
    [['x', '--checks', `lacks:src/oven.js:${TOKEN}`], 'secret_in_check'],
    [['x', '--paths', ...'abcdefghijk'.split('')], 'usage'],
  ])
    assert.equal((await project.fail(['notes', 'propose'].concat(args))).error, error, args.join(' '));

  assert.deepEqual((await project.run('notes propose Both --paths src/oven.js,src/till.js')).paths, [
    'src/oven.js',
    'src/till.js',
  ]);
  await propose(project, '🥐'.repeat(500));
  await propose(project, `Deploy with ${TOKEN}`);
  assert.match(project.read('notes.jsonl'), /Deploy with \[redacted\]/);
});

test('a full budget refuses, deletes nothing, and a delivery names what did not fit', async () => {
  const project = bakery();
  const long = (n) => `${n} `.padEnd(500, 'x');
  const many = async (count, make) => {
    const ids = [];
    for (let n = 0; n < count; n++) ids.push(await make(n));
    return ids;
  };
  const general = await approve(project, await many(5, (n) => propose(project, long(n))));
  assert.equal(general.result.approved.length, 4);
  assert.match(general.shown, /2500 characters of general notes, and there is room for 2000/);

  const pins = await many(19, (n) => propose(project, long(n), '--paths', 'src'));
  assert.equal((await project.fail('notes propose More')).error, 'queue_full');
  await approve(project, pins);
  const more = await approve(
    project,
    await many(12, (n) => propose(project, `Short ${n}`, '--paths', 'docs/*.md')),
  );
  assert.match(more.shown, /31 pinned notes/);

  const [part] = /(?<=has approved\n\n)[^]*?(?=\n\n)/.exec(await brief(project));
  assert.ok(part.length < MAX_DELIVERY);
  assert.equal(part.match(/x{400}/g).length + part.match(/n_\w+/g).length, 4 + 19);
  assert.deepEqual((await project.run('notes list')).used, {
    general_characters: 2000,
    pinned: 30,
    waiting: 2,
  });
});

test('a torn line is named and kept, and the other notes still count in a file saved on Windows', async () => {
  const project = bakery();
  await approved(project, 'Bake at dawn');
  project.write('notes.jsonl', `\uFEFF${project.read('notes.jsonl').replaceAll('\n', '\r\n')}{"v":1,"kin`);

  assert.match((await project.call('notes propose Another')).notes[0], /notes.jsonl, line 3: torn/);

  assert.match(project.read('notes.jsonl'), /"kin\r\n\{/);
  assert.match(await brief(project), /Bake at dawn\nPart of the notes is damaged/);
  assert.equal((await project.run('notes check')).ok, false);
  project.write('notes.jsonl', Buffer.from([0xff]));
  assert.match(await brief(project), /notes cannot be read.*not UTF-8/);
});

test('each kind of check passes, fails, or is unknown', () => {
  const project = emptyProject({
    'package.json':
      '\uFEFF{"scripts":{"db:seed":"x"},"devDependencies":{"@a/b":"1"},"editor.tab":{"size":2}}',
    'pyproject.toml':
      '[project]\ndependencies = ["Flask_Login>=1"]\n[project.optional-dependencies]\ndev = ["pytest"]\n',
    'Cargo.toml': '[target.unix.dependencies]\nlibc = "1"\n',
    'go.mod': 'module m\nrequire (\n\texample.org/x v1.0.0\n)\n',
    'requirements.txt': '# six\nrequests==2\r\n',
    Makefile: 'CC := cc\nbuild test: x\n',
    'ci.yml': '---\njobs:\n  lint:\n    os: linux\n',
    'broken.json': '{',
    'pom.xml': '<project/>',
    'latin.txt': Buffer.from([0xe9]),
  });
  symlinkSync(project.home, join(project.dir, 'out'));
  const expected = {
    pass: 'exists:go.mod contains:go.mod:module lacks:go.mod:replace script:package.json:db:seed script:Makefile:test dependency:package.json:@a/b dependency:pyproject.toml:flask-login dependency:pyproject.toml:pytest dependency:Cargo.toml:libc dependency:go.mod:example.org/x dependency:requirements.txt:requests key:package.json:editor.tab.size=2 key:ci.yml:jobs.lint.os=linux key:Cargo.toml:target',
    fail: 'exists:gone lacks:gone:x lacks:go.mod:module script:package.json:constructor script:Makefile:CC dependency:pyproject.toml:dev dependency:requirements.txt:six key:package.json:editor.tab.size=4 key:ci.yml:jobs.test hash:go.mod:0',
    unknown:
      'key:broken.json:a dependency:pom.xml:junit script:pom.xml:x contains:latin.txt:x exists:out/.gitconfig',
  };
  for (const [result, checks] of Object.entries(expected))
    for (const check of checks.split(' ')) {
      const [kind, path, ...rest] = check.split(':');
      assert.equal(runCheck(project.dir, { kind, path, expected: rest.join(':') }).result, result, check);
    }
});

test('other line endings break no hash, and an unknown withholds nothing', async () => {
  const project = bakery();
  project.writeFile('a.json', '{"a":1}');
  await approved(project, 'Still true', '--checks', 'hash:src/oven.js', 'key:a.json:a');
  project.editFile('src/oven.js', '\n', '\r\n');
  project.writeFile('a.json', '{');

  assert.match(await brief(project), /- Still true \(Could not be checked: key:a.json:a\.\)/);
  assert.equal((await project.run('notes check')).ok, true);
});

test('a pin covers its file, its folder or its pattern', () => {
  for (const [pin, path, covers] of [
    ['src', 'src/a/b.js', true],
    ['src', 'src2/b.js', false],
    ['src/a.js', './SRC\\a.js', true],
    ['src/*.js', 'src/a/b.js', false],
    ['src/**/*.js', 'src/b.js', true],
    ['*.sql', 'db/up/1.sql', true],
    ['app/[id].ts', 'app/[id].ts', true],
    ['a/b', 'a', false],
  ])
    assert.equal(isPinnedTo({ paths: [pin] }, [path]), covers, `${pin} ${path}`);
});

test('on every host, notes arrive at the start, and a pinned one once for each context', async () => {
  const project = bakery();
  await approved(project, 'Bake at dawn');
  await approved(project, 'Use Celsius', '--paths', 'src/oven.js');
  for (const host of HOSTS) {
    const session = sessionOn(host, project);
    const heard = (...call) => session.fire(...call) + session.fire('state-reinject', 'after');
    const edit = (path) => heard('guard', 'before', session.write(path, 'x'));

    assert.match(heard('state-reinject', 'start'), /Bake at dawn\\nNotes are pinned to src\/oven.js/, host);
    assert.equal(edit('src/till.js'), '', host);
    assert.match(edit('src/oven.js'), /Use Celsius/, host);
    assert.equal(edit('src/oven.js'), '', host);
  }
  const claude = sessionOn('claude', project);
  assert.match(claude.fire('state-reinject', 'start', { source: 'compact' }), /compacted[^]*Bake at dawn/);
  assert.match(claude.fire('guard', 'before', claude.shell('echo x > src/oven.js')), /Use Celsius/);
  assert.match(
    claude.fire('guard', 'before', claude.write('.planning/notes.jsonl', '{}')),
    /Only the user approves/,
  );
});
