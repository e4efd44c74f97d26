import assert from 'node:assert/strict';
import { test } from 'node:test';
import { releasesInUse } from '../../../src/features/projects/maintenance/in-use';
import { floorOf, raised } from '../../../src/features/projects/maintenance/ranges';
import { DiskView } from '../../../src/store/view';
import { compareReleases } from '../../../src/text/versions';
import { emptyDesk, manifest } from '../../support/desk';
import { advisory, mockServices } from '../../support/package-services';
import { scratchFolder, writeFiles } from '../../support/scratch';

const behind = ({ projects }) =>
  projects.flatMap(({ outdated }) => outdated.map(({ name, latest }) => `${name} ${latest}`));
const flaws = ({ projects }) =>
  projects.flatMap(({ advisories }) => advisories.map(({ id, fixed, direct }) => [id, fixed, direct]));

async function deskOf(t, files) {
  const [desk, services] = [emptyDesk(), await mockServices(t)];
  Object.assign(desk.env, services.env);
  writeFiles(desk.dir, files);
  await desk.text('scan .');
  return { desk, services };
}

async function till(t) {
  const packages = { 'node_modules/rye': { version: '1.2.0' }, 'node_modules/husk': { version: '0.1.0' } };
  const { desk, services } = await deskOf(t, {
    'secret-till/package.json': JSON.stringify({
      name: 'secret-till',
      dependencies: { rye: '^1.0.0', '@mill/flour': '2.0.0' },
    }),
    'secret-till/package-lock.json': JSON.stringify({ packages }),
  });
  for (const version of ['1.2.0', '3.0.0', '2.0.0']) services.publish('rye', version);
  services.publish('@mill/flour', '2.0.0');
  services.advisories.push(
    advisory('OSV-1', 'rye', { versions: ['1.2.0'], fixed: ['1.2.5'], aliases: ['GHSA-1'] }),
    advisory('GHSA-1', 'rye', {
      versions: ['1.2.0'],
      fixed: ['0.9.0', '2.0.1', '1.2.5'],
      severity: 'MODERATE',
    }),
    advisory('GHSA-2', 'husk', { versions: ['0.1.0'], fixed: [], severity: 'CRITICAL' }),
    advisory('GHSA-3', 'husk', { versions: ['0.1.0'], fixed: [], withdrawn: '2021-01-01' }),
  );
  return { desk, services };
}

test('enrich finds newest versions and advisories, sends names and versions only, and asks once a day', async (t) => {
  const { desk, services } = await till(t);
  for (const verb of ['today', 'next', 'page', 'enrich --dry-run']) await desk.text(verb);
  assert.deepEqual(services.requests, []);

  const answer = await desk.json('enrich');

  assert.deepEqual(behind(answer), ['rye 2.0.0']);
  assert.deepEqual(flaws(answer), [
    ['GHSA-2', null, false],
    ['GHSA-1', '1.2.5', true],
  ]);
  assert.doesNotMatch(JSON.stringify(services.requests), /secret-till|my project/);
  assert.ok(
    services.requests.some(({ body }) =>
      body.includes('{"package":{"purl":"pkg:npm/%40mill/flour"},"version":"2.0.0"}'),
    ),
  );
  const { length } = services.requests;
  assert.match(
    await desk.text('enrich'),
    /^secret-till: 3 packages, 1 behind, 2 advisories\n {2}critical +husk 0\.1\.0 \(indirect\)/,
  );
  assert.equal(services.requests.length, length);
  await desk.text('enrich --force');
  assert.equal(services.requests.length, 2 * length);
  const tomorrow = Date.now() + 86_400_001;
  t.mock.method(Date, 'now', () => tomorrow);
  await desk.text('enrich');
  assert.equal(services.requests.length, 3 * length);
});

test('an advisory picks the next move until the project has left that version', async (t) => {
  const { desk } = await till(t);
  await desk.text('enrich');
  assert.match((await desk.json('next')).next[0].because, /^husk 0\.1\.0 has the advisory GHSA-2/);
  assert.match(await desk.text('page --stdout'), /2 advisories/);

  desk.editFile('secret-till/package-lock.json', '0.1.0', '0.2.0');

  assert.equal(
    (await desk.json('next')).next[0].command,
    'pan-tools projects upgrade secret-till --security',
  );
});

test('a service that is down or rate-limiting costs its own answers, in one message, and is asked again next time', async (t) => {
  const { desk, services } = await till(t);
  const other = await mockServices(t);
  other.failWith = () => 429;

  const limited = await desk.json('enrich', { env: { PAN_REGISTRY_NPM: other.url } });
  assert.deepEqual([behind(limited), flaws(limited).length, limited.projects[0].unanswered], [[], 2, 2]);
  assert.match(
    limited.problems.map(({ message }) => message).join('\n'),
    /^\S+ is rate-limiting .* @mill\/flour, rye\.$/,
  );

  other.failWith = () => 404;
  const unlisted = await desk.json('enrich', { env: { PAN_REGISTRY_NPM: other.url } });
  assert.deepEqual([unlisted.projects[0].unanswered, unlisted.problems.length], [2, 1]);

  services.failWith = (path) => (path.startsWith('/osv') || path.includes('flour') ? 503 : undefined);
  const down = await desk.json('enrich --force');
  assert.deepEqual([behind(down), flaws(down).length], [['rye 2.0.0'], 2]);
  assert.deepEqual(down.problems.map(({ item }) => item).sort(), ['OSV', 'npm registry']);
});

test("each kind of registry is found in the package manager's own settings, and asked in its own way", async (t) => {
  const { desk, services } = await deskOf(t, {
    'all/package.json': JSON.stringify({ dependencies: { '@mill/flour': '1.0.0' } }),
    'all/requirements.txt': 'Rye_Bread==1.0\nold==1.0\nloose\n',
    'all/go.mod': 'module a\nrequire example.com/Mill v1.0.0\nrequire corp.example/own/x v1.0.0\n',
    'all/Cargo.toml': '[dependencies]\nSpelt = "1"\noat = "1"\n',
    'all/composer.json': '{"require": {"mill/bran": "^1.0"}}',
  });
  const { url, files, requests } = services;
  writeFiles(desk.path('all'), {
    '.npmrc': `@mill:registry=${url}/npm/`,
    '.cargo/config.toml': `[source.crates-io]\nreplace-with = "own"\n[source.own]\nregistry = "sparse+${url}/cargo/"`,
    Gemfile: `source "${url}/gems"\ngem "barley", "1.0"`,
  });
  services.publish('@mill/flour', '1.1.0');
  const wheels = [
    { filename: 'rye_bread-1.10-py3-none-any.whl' },
    { filename: 'rye-bread-2.0rc1.tar.gz' },
    { filename: 'rye-bread-3.0.tar.gz', yanked: 'broken' },
  ];
  files.set('/simple/rye-bread/', { files: wheels });
  files.set('/simple/old/', '<a href="x">old-1.2.tar.gz</a><a href="y" data-yanked="">old-1.3.tar.gz</a>');
  files.set('/go/example.com/!mill/@v/list', 'v1.3.0\nv1.0.0\nv4.0.0+incompatible\n');
  files
    .set('/cargo/sp/el/spelt', '{"vers":"1.4.0"}\n{"vers":"1.5.0","yanked":true}\n')
    .set('/cargo/3/o/oat', '{"vers":"1.0.0"}');
  files.set('/gems/api/v1/versions/barley.json', [{ number: '2.0.pre' }, { number: '1.5' }]);
  files.set('/p2/mill/bran.json', { packages: { 'mill/bran': [{ version: 'v1.6.0' }] } });
  desk.program(
    'python3',
    `[ "$3" = install ] && echo "  -i, --index-url <url>  Base URL (default ${url.replace('//', '//me:pass%21@')}/simple)."`,
  );
  desk.program('go', `[ "$2" = GOPROXY ] && echo "${url}/go,direct" || echo '*.example/own'`);
  const env = { PAN_REGISTRY_NPM: '', npm_config_registry: `${url}/other/` };

  const answer = await desk.json('enrich', { env });

  assert.deepEqual(behind(answer), [
    '@mill/flour 1.1.0',
    'rye-bread 1.10',
    'old 1.2',
    'example.com/Mill v1.3.0',
    'Spelt 1.4.0',
    'barley 1.5',
  ]);
  assert.deepEqual(answer.projects[0].unpinned, ['loose']);
  assert.match(
    answer.problems.map(({ message }) => message).join(),
    /^No package manager here names a registry for composer\. Set PAN_REGISTRY_COMPOSER/,
  );
  assert.doesNotMatch(JSON.stringify(requests), /corp\.example/);
  assert.equal(
    requests.find(({ path }) => path === '/simple/old/').headers.authorization,
    `Basic ${btoa('me:pass!')}`,
  );
  assert.equal(
    behind(await desk.json('enrich', { env: { PAN_REGISTRY_COMPOSER: url } })).at(-1),
    'mill/bran v1.6.0',
  );
});

test('the versions in use come from any lockfile, without what lies in the project or in git', () => {
  const npm = manifest({ dependencies: { rye: '^1.0.0' } });
  const python = { 'pyproject.toml': '[project]\ndependencies = ["Rye>=1"]' };
  const tables = (own, published) =>
    `[[package]]\nname = "own"\nversion = "0.1.0"\n${own}\n\n[[package]]\nname = "rye"\nversion = "1.2.0"\n${published}\n\n[[package]]\nname = "husk"\nversion = "0.1.0"\n${published}\n`;
  for (const files of [
    {
      ...npm,
      'package-lock.json':
        '{"dependencies": {"own": {"version": "file:own"}, "rye": {"version": "1.2.0", "dependencies": {"husk": {"version": "0.1.0"}}}}}',
    },
    {
      ...npm,
      'yarn.lock': 'rye@^1.0.0, rye@^1.1.0:\r\n  version "1.2.0"\r\n\r\nhusk@*:\r\n  version "0.1.0"\r\n',
    },
    {
      ...npm,
      'yarn.lock':
        '"own@workspace:.":\n  version: 0.0.0-use.local\n\n"rye@npm:^1.0.0":\n  version: 1.2.0\n\n"husk@npm:*":\n  version: 0.1.0\n',
    },
    {
      ...npm,
      'pnpm-lock.yaml':
        'importers:\n  apps/2fa:\n    a: b\npackages:\n  rye@1.2.0:\n    a: b\n  /husk@0.1.0(rye@1.2.0):\n',
    },
    {
      ...npm,
      'bun.lock': '"own": ["own@workspace:own"],\n"rye": ["rye@1.2.0", ""],\n"husk": ["husk@0.1.0", ""]',
    },
    { ...python, 'uv.lock': tables('source = { editable = "." }', 'source = { registry = "x" }') },
    { ...python, 'poetry.lock': tables('[package.source]\ntype = "git"', '') },
    {
      ...python,
      'Pipfile.lock':
        '{"default": {"rye": {"hashes": [], "version": "==1.2.0"}, "husk": {"version": "==0.1.0"}}}',
    },
    { 'Cargo.toml': '[dependencies]\nrye = "1"', 'Cargo.lock': tables('', 'source = "registry+x"') },
    {
      Gemfile: 'gem "rye"',
      'Gemfile.lock':
        'PATH\n  specs:\n    own (0.1.0)\n\nGEM\n  specs:\n    husk (0.1.0-arm64)\n    rye (1.2.0)\n      husk (>= 0)\n',
    },
  ]) {
    const dir = scratchFolder();
    writeFiles(dir, files);
    const found = releasesInUse(new DiskView(dir)).releases.map(
      ({ name, version, required }) => `${name} ${version} ${required.length}`,
    );
    assert.deepEqual(found, ['rye 1.2.0 1', 'husk 0.1.0 0'], Object.keys(files).join());
  }
});

test('versions are ordered, and ranges read and raised, as the ecosystems mean them', () => {
  const ordered = ['0.9', '1.0.0-rc.2', '1.0.0-rc.10', 'v1.0.0', '1.0.0.post1', '1.2', '1.10'];
  assert.deepEqual(ordered.toReversed().sort(compareReleases), ordered);
  assert.deepEqual(['^1.2.3', '~> 7.1', '<3,>=2.1', '1.x', '< 3', '!=1.0', '*'].map(floorOf), [
    '1.2.3',
    '7.1',
    '2.1',
    '1',
    undefined,
    undefined,
    undefined,
  ]);
  assert.deepEqual(
    ['~1.0', '1.0.0', '==1.0', '>=1 <2'].map((range) => raised(range, '2.1', '^')),
    ['~2.1', '2.1', '==2.1', '^2.1'],
  );
});

test("a login in OSV's address is sent too, also with a stray percent sign", async (t) => {
  const { desk, services } = await till(t);

  await desk.json('enrich', { env: { PAN_OSV_URL: `${services.url.replace('//', '//me:100%@')}/osv` } });

  assert.equal(
    services.requests.find(({ path }) => path === '/osv/v1/querybatch').headers.authorization,
    `Basic ${btoa('me:100%')}`,
  );
});
