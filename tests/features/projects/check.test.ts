import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { emptyDesk, manifest, planned } from '../../support/desk';
import { advisory, mockServices } from '../../support/package-services';
import { writeFiles } from '../../support/scratch';

// The package manager here is a script. tests/real/projects.test.ts does the same with the real ones.
const NPM = `case "$1" in
  run) sh build.sh ;;
  test) sh test.sh ;;
  *) mkdir -p node_modules; echo "$@ $npm_config_ignore_scripts" >> "$HOME/installs"; [ ! -f "$HOME/offline" ] ;;
esac`;

async function outcome(desk, line) {
  const { exitCode, json } = await desk.call(`projects ${line} --json`);
  return { exitCode, ...json };
}

test('check has five verdicts, and exits 1 for the three that can be mended', async () => {
  const builds = manifest({ scripts: { build: 'x' } });
  const desk = emptyDesk().repository('ok', { ...builds, 'build.sh': 'touch dist' });
  desk.repository('failed', { ...builds, 'build.sh': 'echo "Type error, password=hunter2"; exit 2' });
  desk
    .repository('no-build', { 'requirements.txt': '' })
    .repository('no-toolchain')
    .repository('absent', { 'mix.exs': '' });
  writeFiles(desk.path('no-git'), builds);
  desk.program('npm', NPM);
  await desk.text('scan .');
  desk.writeFile('ok/build.sh', 'exit 1');
  const before = [desk.snapshot(), readdirSync(desk.path('ok/.git'))];

  for (const [slug, exitCode] of Object.entries({
    ok: 0,
    'no-build': 0,
    failed: 1,
    'no-git': 1,
    'no-toolchain': 1,
  })) {
    const checked = await outcome(desk, `check ${slug}`);
    assert.deepEqual([checked.verdict, checked.exitCode], [slug, exitCode]);
    assert.equal((await desk.json(`list ${slug}`)).projects[0].build.verdict, slug);
  }

  assert.deepEqual([desk.snapshot(), readdirSync(desk.path('ok/.git'))], before);
  assert.match(
    await desk.text('check ok'),
    /^ok: "npm install", "npm run build" passed\.\n\n.*without 1 uncommitted change/,
  );
  assert.equal(
    (await outcome(desk, 'check absent')).reason,
    'It is built with mix, which is not on the PATH.',
  );
  assert.equal(await desk.text('check failed --dry-run'), 'It would run "npm install", "npm run build".');
  const again = await outcome(desk, 'check failed');
  assert.ok(again.broken_since < again.at);
  assert.equal(again.excerpt, 'Type error, password=[redacted]');
  assert.match((await desk.json('next')).next[0].because, /^"npm run build" exited with 2\./);
});

const tap = (...tests: [name: string, passes: string][]) =>
  [
    'echo "TAP version 13"',
    ...tests.map(
      ([name, passes], index) =>
        `${passes} && echo "ok ${index + 1} - ${name}" || { echo "not ok ${index + 1} - ${name}"; bad=1; }`,
    ),
    `echo 1..${tests.length}; exit $bad`,
  ].join('\n');

async function till(t, files = {}, script = 'x') {
  const [desk, services] = [emptyDesk(), await mockServices(t)];
  const source = manifest({ scripts: { test: script }, dependencies: { rye: '~1.0.0' } })[
    'package.json'
  ].replaceAll('\n', '\r\n');
  desk.repository('till', { 'package.json': source, ...files });
  Object.assign(desk.env, services.env);
  desk.program('npm', NPM);
  for (const version of ['1.0.0', '1.0.5', '2.0.0']) services.publish('rye', version);
  services.publish('rye', '2.1.0', { date: new Date().toISOString() });
  await desk.text('scan .');
  return { desk, services };
}

test('an upgrade that passes is left as a branch with one commit, and a young release is held back', async (t) => {
  const { desk } = await till(t, {
    'test.sh': `echo x >> README.md\n${tap(['price', 'true'], ['old', 'false'])}`,
  });
  desk.git('till', 'config', 'user.name', 'Baker');
  const before = desk.snapshot();
  assert.equal((await desk.json('upgrade till rye --dry-run')).verdict, 'planned');

  const text = await desk.text('upgrade till rye');

  assert.match(
    text,
    /^verified: rye 1\.0\.0 -> 2\.0\.0\. 1 test passed\. Failing before it too: old\.\n\nrye 2\.1\.0 is less than 3 days old/,
  );
  assert.equal(
    desk.git('till', 'log', '--format=%an %s', '--numstat', 'main..upgrade/rye-2.0.0'),
    'Baker chore(deps): upgrade rye from 1.0.0 to 2.0.0\n\n1\t1\tpackage.json',
  );
  assert.match(desk.git('till', 'show', 'upgrade/rye-2.0.0:package.json'), /"rye": "~2\.0\.0"\r\n/);
  assert.deepEqual([desk.snapshot(), desk.git('till', 'branch', '--show-current')], [before, 'main']);
  assert.match(readFileSync(`${desk.home}/installs`, 'utf8'), /^(?:install --ignore-scripts .* true\n){3}$/);
  assert.equal((await desk.fail('projects upgrade till rye')).error, 'branch_exists');
  assert.equal((await desk.json('upgrade till rye --to 1.0.0')).verdict, 'current');
});

test('an upgrade that breaks a test leaves no branch, and is not tried again unasked', async (t) => {
  const files = {
    ...planned({ config: { workflow: { test_command: 'sh own.sh' } } }),
    'own.sh': tap(['other', 'true'], ['price', 'grep -q "~1" package.json']),
  };
  const { desk, services } = await till(t, files);

  const { exitCode, verdict, reason } = await outcome(desk, 'upgrade till rye');

  assert.deepEqual([exitCode, verdict, reason], [1, 'failed', 'Newly failing: price.']);
  assert.equal(desk.git('till', 'branch', '--list', 'upgrade/*'), '');
  assert.equal((await desk.fail('projects upgrade till rye')).error, 'upgrade_failed_before');
  assert.equal((await outcome(desk, 'upgrade till rye --force')).verdict, 'failed');

  services.advisories.push(
    advisory('GHSA-1', 'rye', { versions: ['1.0.0'], fixed: ['1.0.5'], severity: 'HIGH' }),
  );
  assert.equal((await desk.json('upgrade till --security')).branch, 'upgrade/rye-1.0.5');
  assert.match(
    desk.git('till', 'log', '-1', '--format=%b', 'upgrade/rye-1.0.5'),
    /^Closes GHSA-1\..* Verified: 2 tests passed/,
  );
});

test('without tests an upgrade is unverified, and its commit says so', async (t) => {
  const { desk } = await till(t, {}, 'echo "Error: no test specified" && exit 1');
  writeFiles(desk.home, { offline: '' });
  assert.match(
    (await outcome(desk, 'upgrade till rye --to 2.1.0')).reason,
    /^"npm install .*" exited with 1/,
  );
  desk.program('npm', 'true');

  const { verdict, branch, warnings } = await desk.json('upgrade till rye --to 2.1.0');

  assert.deepEqual([verdict, warnings], ['unverified', ['rye 2.1.0 is less than 3 days old.']]);
  assert.match(
    desk.git('till', 'log', '-1', '--format=%b', branch),
    /Not verified: The project has no tests/,
  );
});

test('an upgrade says why it cannot start', async (t) => {
  const { desk, services } = await till(t, { 'composer.json': '{"require": {"mill/bran": "^1.0"}}' });
  const refusal = async (words) => (await desk.fail(`projects upgrade till ${words}`)).error;

  assert.equal((await desk.fail('projects upgrade till rey')).remedy, 'Did you mean rye?');
  for (const [words, error] of Object.entries({
    '': 'usage',
    'rye --to "2; ls"': 'usage',
    '--security': 'no_advisory',
    'mill/bran': 'no_registry',
    'mill/bran --to 2.0': 'upgrade_unsupported',
  }))
    assert.equal(await refusal(words), error, words);
  services.failWith = () => 503;
  assert.equal(await refusal('rye'), 'service_failed');
  desk.writeFile('till/draft', '');
  assert.equal(await refusal('rye'), 'uncommitted_changes');
});

test('a Python pin is raised in place, and nothing that only resembles it', async () => {
  const desk = emptyDesk().repository('till', {
    'requirements.txt': 'Rye[fast]==1.0  # rye is needed\r\nrye-bread==1.0\r\n',
    'pyproject.toml': '[project]\nversion = "1.0"\ndependencies = ["rye>=1.0,<2", "oat>=1.0"]\n',
  });
  desk.program(
    'python3',
    '[ "$2" = venv ] && mkdir -p .venv/bin && echo true > .venv/bin/python && chmod +x .venv/bin/python',
  );
  await desk.text('scan .');

  const { branch } = await desk.json('upgrade till RYE --to 2.5');

  assert.deepEqual(desk.git('till', 'show', '--format=', branch).match(/^\+[^+].*/gm), [
    '+dependencies = ["rye>=2.5", "oat>=1.0"]',
    '+Rye[fast]==2.5  # rye is needed',
  ]);
});

test("a check does not copy the registry's login through a link that leads out of its checkout", async () => {
  const desk = emptyDesk().repository('till', { ...manifest({ scripts: { build: 'x' } }), 'build.sh': '' });
  const name = `npmrc-${basename(desk.dir)}`;
  desk.writeFile(name, '//registry.invalid/:_authToken=hunter2\n');
  symlinkSync(`../${name}`, desk.path('till/.npmrc'));
  desk.commit('till', 'Share the login');
  desk.program('npm', NPM);
  await desk.text('scan .');

  assert.equal((await outcome(desk, 'check till')).verdict, 'ok');
  assert.ok(!existsSync(join(tmpdir(), name)));
});
