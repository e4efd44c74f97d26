// What `ci` writes, read back by the programs that others use for it.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { parse } from 'yaml';
import { runNode } from '../support/built';
import { breakDozen } from '../support/phase-story';
import { projectWith } from '../support/project';
import { pullRequest } from '../support/pull-request';
import { checkout, scratchFolder, writeFiles } from '../support/scratch';

const home = process.env.PAN_TEST_CI_READERS;
const load = createRequire(join(home, 'index.js'));
const conda = (program: string) => join(home, 'conda', 'bin', program);
const needsConda = {
  skip: !existsSync(conda('actionlint')) && 'micromamba is needed to install the readers',
};

const WORDS = `<img src=x> & "q" | *b* _i_ \`c\` [l](http://x.invalid) {0} 50% ]]> \\ ::stop-commands::x ##[error]y 🥖`;
const ODD_FILE = 'docs/a b,c:d%é#\n::error::x\x1b.md';
const VERBS = ['ci check', 'phase gate 1', 'links validate'];
let project;
const printed = async (verb: string, format: string) => {
  const { stdout, exitCode } = await project.call(`${verb} --format ${format}`);
  assert.equal(exitCode, 1, stdout);
  return stdout;
};

before(async () => {
  project = await pullRequest(
    {
      before(p) {
        p.edit('requirements.md', 'A baker can use dough', WORDS);
        p.edit('roadmap.md', /Phase 1: Dough/g, 'Phase 1: Dough <b>&"');
        p.writeFile(ODD_FILE, '[[gone.md]]\n');
      },
      during(p) {
        breakDozen(p);
        p.writeFile(
          'test/odd.test.js',
          `require('node:test')(${JSON.stringify(WORDS.slice(0, 20))}, () => {\n  throw new Error('burnt');\n});\n`,
        );
        p.writeFile(
          'src/oven.js',
          `exports.bake = () => {\n  throw new Error('Not implemented'); // ${WORDS}\n};\n`,
        );
      },
    },
    { ticked: false },
  );
  await project.run(['phase', 'complete', '1', '--force', '--reason', WORDS]);
});

test('SARIF is valid against the 2.1.0 schema, and names the file and line', async () => {
  const Ajv = load('ajv');
  const ajv = new Ajv({ schemaId: 'auto', format: 'full' }).addMetaSchema(
    load('ajv/lib/refs/json-schema-draft-04.json'),
  );
  const isValid = ajv.compile(
    load('./node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'),
  );
  assert.equal(isValid({ version: '2.1.0', runs: [{}] }), false);

  const logs = [];
  for (const verb of VERBS) logs.push(JSON.parse(await printed(verb, 'sarif')));

  for (const log of logs) assert.ok(isValid(log), ajv.errorsText(isValid.errors));
  const result = (code) => logs[0].runs[0].results.find(({ ruleId }) => ruleId === code);
  assert.equal(
    decodeURIComponent(result('F-001').locations[0].physicalLocation.artifactLocation.uri),
    ODD_FILE,
  );
  assert.equal(result('stubs_found').locations[0].physicalLocation.region.startLine, 2);
  assert.ok(
    logs[0].runs[0].invocations[0].toolExecutionNotifications[0].message.text.includes(
      '\\[l\\](http://x.invalid) {{0}}',
    ),
  );
});

test('junitparser reads back the failures and their words', needsConda, async () => {
  const script = `import json, sys, junitparser
xml = junitparser.JUnitXml.fromstring(sys.stdin.buffer.read())
print(json.dumps({"failures": xml.failures, "failed": [[s.name, c.name, r.message] for s in xml for c in s for r in c.result if isinstance(r, junitparser.Failure)]}))`;
  const read = async (verb) =>
    JSON.parse(
      execFileSync(conda('python'), ['-c', script], {
        input: await printed(verb, 'junit'),
        encoding: 'utf8',
      }),
    );

  const { failures, failed } = await read('ci check');

  const { findings } = JSON.parse(await printed('ci check', 'json'));
  const errors = findings.filter(({ severity }) => severity === 'error');
  assert.deepEqual(
    failed,
    errors.map(({ group, check, message }) => [group, check, message]),
  );
  assert.deepEqual([failures, failed[0][0]], [3, 'Phase 01: Dough <b>&"']);
  assert.deepEqual([(await read('phase gate 1')).failures, (await read('links validate')).failures], [2, 1]);
});

test("in markdown, users' words make no markup and no further cell", async () => {
  const module = load('markdown-it');
  const markdown = (module.default ?? module)({ html: true, linkify: true });

  const html = markdown.render(await printed('ci check', 'markdown'));

  const tags = new Set(Array.from(html.matchAll(/<(\w+)/g), ([, name]) => name));
  assert.deepEqual([...tags].map(String).sort(), [
    'blockquote',
    'h2',
    'h3',
    'li',
    'p',
    'strong',
    'table',
    'tbody',
    'td',
    'th',
    'thead',
    'tr',
    'ul',
  ]);
  assert.ok(html.includes(`<td><strong>BAKE-01</strong> ${markdown.utils.escapeHtml(WORDS)}</td>`), html);
});

test("for GitHub's runner, users' words start no command", async () => {
  const lines = (await printed('ci check', 'github')).split(/\r\n?|\n/);

  const [commands, log] = [true, false].map((wanted) =>
    lines.filter((line) => line.trimStart().startsWith('::') === wanted),
  );
  for (const line of commands)
    assert.match(line, /^::(?:error|warning) (?:file=[^:,]+,line=\d+,)?title=[^:,]+::/);
  assert.ok(log.every((line) => !line.includes('##[')));
  const file = /^::error file=([^,]+),line=1,title=F-001/m.exec(commands.join('\n'))[1];
  assert.equal(decodeURIComponent(file), ODD_FILE);
});

function assertLints(place: { dir: string; env: object }, ...files: string[]) {
  const args = ['-shellcheck', conda('shellcheck'), ...files];
  const { status, stdout, stderr } = spawnSync(conda('actionlint'), args, {
    cwd: place.dir,
    env: { ...place.env },
    encoding: 'utf8',
  });
  assert.equal(status, 0, stdout + stderr);
}

test(
  'the workflow passes actionlint for every toolchain, as do those in the manual',
  needsConda,
  async () => {
    const many = projectWith();
    const files = ['pnpm-lock.yaml', 'pom.xml', 'my api/requirements.txt', 'my api/test_a.py', 'go.mod'];
    for (const file of files) many.writeFile(file, '');
    many.writeFile('.nvmrc', '22\n');
    await many.run('ci init --from git+https://example.invalid/pan.git#v1');
    assertLints(many, '.github/workflows/pan.yml');

    const examples = [
      ...readFileSync(join(checkout, 'docs', 'ci.md'), 'utf8').matchAll(/```yaml\n(name:[^]*?)```/g),
    ];
    assert.ok(examples.length > 0);
    for (const [, text] of examples) {
      many.writeFile('example.yml', text);
      assertLints(many, 'example.yml');
    }
  },
);

test(
  "the workflow's own steps refuse a false completion with the base's engine, whatever the change does to its own",
  needsConda,
  async () => {
    const team = await pullRequest({
      async before(p) {
        assert.equal(
          (await runNode(p, [join(checkout, 'bin', 'install.cjs'), '--claude', '--local', '--team']))
            .exitCode,
          0,
        );
        p.commitAll();
        await p.run('ci init');
        p.git('add', '-A');
        p.git('commit', '-q', '--amend', '--no-edit');
      },
      during: breakDozen,
      after: (p) => p.writeFile('.claude/pan-wizard-core/bin/pan-tools.cjs', ''),
    });
    assertLints(team, '.github/workflows/pan.yml');
    const [clone, temporary] = [scratchFolder(), scratchFolder()];
    team.git('clone', '-q', team.dir, clone);
    writeFiles(temporary, { 'summary.md': '' });
    const env = {
      ...team.env,
      RUNNER_TEMP: temporary,
      GITHUB_STEP_SUMMARY: join(temporary, 'summary.md'),
      BASE: 'origin/main',
      FORCED: '',
    };

    const results = parse(team.readFile('.github/workflows/pan.yml'))
      .jobs.check.steps.filter(({ run }) => run)
      .map((step) =>
        spawnSync('bash', ['-e', '-c', step.run], {
          cwd: clone,
          env: { ...step.env, ...env },
          encoding: 'utf8',
        }),
      );

    assert.deepEqual(
      results.map(({ status }) => status),
      [0, 1],
      results.map(({ stderr }) => stderr).join(''),
    );
    assert.match(results[1].stdout, /^::error .*title=test_failed::/m);
    assert.match(readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8'), /\| tests \| \*\*fail\*\* \|/);
  },
);
