import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { describe, test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { runSuites } from '../../../../src/features/evidence/testing/run-suites';
import { isRunning } from '../../../../src/platform/processes/identity';
import { panTools } from '../../../support/built';
import { BASELINE, breakDozen, breakLoaf, playPhase } from '../../../support/phase-story';
import { emptyProject, projectWith } from '../../../support/project';
import { scratchFolder } from '../../../support/scratch';

const SCRIPT = '{ "scripts": { "test": "jest" } }';
const managedBy = (packageManager: string) => JSON.stringify({ packageManager, scripts: { test: 'jest' } });

for (const [files, command] of [
  [{ 'package.json': `\uFEFF${SCRIPT}` }, 'npm test'],
  [{ 'package.json': SCRIPT, 'pnpm-lock.yaml': '', 'packages/a/package.json': SCRIPT }, 'pnpm test'],
  [{ 'package.json': '{ "scripts": { "test": "echo \\"Error: no test specified\\" && exit 1" } }' }, ''],
  [{ 'package.json': managedBy('pnpm@9.1.0'), 'yarn.lock': '' }, 'pnpm test'],
  [{ 'package.json': managedBy('npm@10.2.0'), 'pnpm-lock.yaml': '' }, 'npm test'],
  [
    { 'package.json': '{ "packageManager": "bun@1.2.0" }', 'web/package.json': SCRIPT },
    '(cd web && bun run test)',
  ],
  [{ 'yarn.lock': '', 'web/package.json': SCRIPT, 'web/package-lock.json': '' }, '(cd web && npm test)'],
  [{ 'package.json': SCRIPT.slice(0, -1) }, 'npm test'],
  [{ 'requirements.txt': '', 'venv/lib/python3.12/site-packages/six/test_six.py': '' }, ''],
  [
    { 'go.mod': '', 'a_test.go': '', 'api/go.mod': '', 'api/b_test.go': '' },
    'go test -v ./... && (cd api && go test -v ./...)',
  ],
  [{ 'test/a.test.mjs': "import test from 'node:test';" }, 'node --test'],
  [{ 'pyproject.toml': '', 'tests/unit/test_a.py': '' }, 'python3 -m pytest -rA'],
  [{ 'pyproject.toml': '' }, ''],
  [{ 'go.mod': '', 'a/a_test.go': '', Makefile: 'test:\n\tgo test' }, 'go test -v ./...'],
  [{ 'Cargo.toml': '[workspace]' }, 'cargo test --workspace --no-fail-fast'],
  [{ 'pom.xml': '', mvnw: '' }, './mvnw -B -fae test'],
  [{ 'build.gradle.kts': '' }, 'gradle cleanTest test --continue --console=plain'],
  [{ Makefile: 'all:\r\ntest: all\r\n' }, 'make test'],
  [
    { 'my api/pom.xml': '', 'apps/web/package.json': SCRIPT, 'examples/a/Cargo.toml': '' },
    '(cd apps/web && npm test) && (cd "my api" && mvn -B -fae test)',
  ],
  [
    { 'package.json': SCRIPT, '.planning/config.json': '{ "workflow": { "test_command": "just test" } }' },
    'just test',
  ],
] as const) {
  test(`${Object.keys(files).join(' and ')} is tested with "${command}"`, async () => {
    assert.equal(await emptyProject(files).run('test detect --raw'), command);
  });
}

/** Starts a process in a group of its own, writes its id down, and waits for ever. */
const HANGS = `const child = require('node:child_process').spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { detached: true, stdio: 'ignore' });
require('node:fs').writeFileSync(process.env.PID_FILE, String(child.pid));`;

async function until(holds: () => boolean) {
  for (let tries = 0; !holds(); tries++) {
    assert.ok(tries < 1000, `never came true: ${holds}`);
    await pause(20);
  }
}

const hasEnded = (pid: string) => !isRunning({ pid: Number(pid), realm: '', birth: '' });

describe('test run', { concurrency: 3 }, () => {
  test('tells a new failure from an old one, and shows it', async () => {
    const project = await playPhase({ before: breakDozen, during: breakLoaf });
    const { json, exitCode } = await project.call('test run --phase 1 --gate');
    assert.deepEqual(
      [exitCode, json.status, json.total, json.regressions, json.preexisting_failures],
      [1, 'failed', 3, ['test/price.test.js > a loaf costs 3'], ['test/price.test.js > a dozen is cheaper']],
    );
    assert.match(json.output, /4 !== 3/);
    assert.equal(JSON.parse(project.read('phases/01-dough/01-test-run.json')).failed, 2);
  });

  test('commits a baseline for a project without tests, once', async () => {
    const project = projectWith({ phases: [{ name: 'Dough', plans: 1 }] }).commitAll();
    const start = project.git('rev-parse', 'HEAD');
    const first = await project.run('test run --phase 1 --baseline');
    const second = await project.run('test run --phase 1 --baseline');
    assert.deepEqual(
      [first.status, first.base, first.problem, second.recorded],
      ['skipped', start, undefined, false],
    );
    assert.equal(
      project.git('diff', '--name-only', start, 'HEAD'),
      `.planning/${BASELINE}\n.planning/state.md`,
    );
  });

  test('takes a baseline before the first commit', async () => {
    const project = projectWith({ phases: [{ name: 'Dough', plans: 1 }] });
    project.git('init', '-q');
    await project.run('test run --phase 1 --baseline');
    project.writeFile('src/oven.js', 'exports.heat = 220;\n');
    assert.deepEqual((await project.commitAll().run('verify scope 1')).candidates, ['src/oven.js']);
  });

  test('names the line of a baseline that does not parse', async () => {
    const project = projectWith({ phases: [{ name: 'Dough', plans: 1 }] });
    project.write(BASELINE, '{\n  "base": ?\n}');
    const { error, line } = await project.fail('test run --phase 1');
    assert.deepEqual([error, line], ['baseline_invalid', 2]);
  });

  for (const [command, problem] of [
    ['no-such-runner', /could not be started/],
    ['node --test empty.test.js', /ran no test/],
    ['exit 0', /ran no test/],
    [`node -e "console.log('yarn run v1.22.22'); console.log('$' + ' echo ok')"`, /ran no test/],
    [`node -e "console.log('test result: ok. 0 passed; 0 failed'); process.exit(101)"`, /exited with 101/],
    [
      `node -e "console.log('[INFO] No tests to run.'); console.log('BUILD FAILURE'); process.exit(1)"`,
      /exited with 1/,
    ],
    ['node -e "process.exit(3)"', /exited with 3/],
    [`node -e "for (const x = Buffer.alloc(1e6, 65); ; ) fs.writeSync(1, x)"`, /printed more than 32 MB/],
  ] as const) {
    test(`fails for ${command}`, async () => {
      const answer = await emptyProject({ 'empty.test.js': '' }).run(['test', 'run', '--command', command]);
      assert.equal(answer.status, 'failed');
      assert.match(answer.problem, problem);
    });
  }

  test('shows what it is running while it waits', async () => {
    const shown = [];
    const settings = { timeoutSeconds: 60, reportPattern: undefined };
    await runSuites(
      emptyProject(),
      [{ command: 'sleep 0.3', source: 'flag', dir: '' }],
      settings,
      (message) => shown.push(message),
    );
    assert.match(shown[0], /^Running sleep 0\.3 \(\d+ s\)$/);
  });

  test('ends a suite that hangs, with all that it started', async () => {
    const project = emptyProject({ 'hang.js': HANGS });
    const { problem } = await project.run('test run --command "node hang.js" --timeout 2', {
      env: { PID_FILE: 'pid' },
    });
    assert.match(problem, /did not end within 2 s/);
    await until(() => hasEnded(project.readFile('pid')));
  });

  test('leaves no process and no copy behind after Ctrl-C', async () => {
    const project = projectWith({ phases: [{ name: 'Dough', plans: 1 }] });
    project.edit('phases/01-dough/01-01-plan.md', 'npm test', 'node hang.js');
    project.writeFile('hang.js', HANGS);
    project.commitAll();
    const temporary = scratchFolder();
    const env = { ...project.env, TMPDIR: temporary, PID_FILE: `${project.dir}/pid` };
    const child = spawn(process.execPath, [panTools, 'verify', 'gates', '1'], { cwd: project.dir, env });
    await until(() => project.hasFile('pid') && project.readFile('pid') !== '');
    child.kill('SIGINT');
    assert.deepEqual(await once(child, 'exit'), [null, 'SIGINT']);
    assert.deepEqual(readdirSync(temporary), []);
    await until(() => hasEnded(project.readFile('pid')));
  });

  test('reads the JUnit XML that this run wrote, and none from an earlier run', async () => {
    const xml = `<?xml version="1.0"?><testsuite name="shop.PriceTest" tests="4">
      <testcase name="loaf" classname="shop.PriceTest"/>
      <testcase classname="shop.PriceTest" name="a &lt; b &#38; c"><failure message="a > b"><![CDATA[<testcase name="no"/>]]></failure></testcase>
      <testcase name="rolls" classname="shop.PriceTest"><skipped/></testcase>
      <testcase name="flaky" classname="shop.PriceTest"><flakyFailure/></testcase></testsuite>`;
    for (const [manifest, folder] of [
      ['pom.xml', 'core/target/surefire-reports'],
      ['build.gradle', 'build/test-results/test'],
    ]) {
      const project = emptyProject({ [manifest]: '', 'made.txt': xml, [`${folder}/TEST-old.xml`]: xml });
      const answer = await project.run(['test', 'run', '--command', `cp made.txt ${folder}/TEST-new.xml`]);
      assert.deepEqual(
        [answer.passed, answer.skipped, answer.failing],
        [2, 1, ['shop.PriceTest > a < b & c']],
      );
    }
    const other = emptyProject({
      'made.txt': xml,
      '.planning/config.json': '{ "workflow": { "test_report": "*.junit" } }',
    });
    assert.equal((await other.run(['test', 'run', '--command', 'cp made.txt a.junit'])).total, 4);
  });
});
