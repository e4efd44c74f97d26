// `projects upgrade` and `projects check` with real package managers, against registries on loopback.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { openingLine } from '../../src/hosts/opening';
import { sha256 } from '../../src/platform/hash';
import { emptyDesk, manifest } from '../support/desk';
import { mockServices, tarball } from '../support/package-services';
import { scratchFolder, writeFiles } from '../support/scratch';
import { HOSTS, Sandbox } from './support/sandbox';

const runners = process.env.PAN_TEST_RUNNERS;
const unless = (program: string) => ({
  skip: !existsSync(join(runners, 'bin', program)) && `${program} could not be installed`,
});

async function withRunners(t) {
  const [desk, services] = [emptyDesk(), await mockServices(t)];
  Object.assign(desk.env, services.env, {
    PATH: join(runners, 'bin') + delimiter + desk.env.PATH,
    PAN_REGISTRY_NPM: '',
  });
  const run = (dir: string, line: string) =>
    promisify(execFile)('sh', ['-c', line], { cwd: dir, env: desk.env });
  /** Commits `files` and what `locking` makes of them, then upgrades and gives the files that the branch changes. */
  const upgraded = async (name: string, files: object, locking: string) => {
    desk.repository('till', files);
    await run(desk.path('till'), locking);
    desk.commit('till', 'Lock');
    await desk.text('scan .');
    const { verdict, branch, ...rest } = await desk.json(`upgrade till ${name}`);
    assert.equal(verdict, 'verified', JSON.stringify(rest));
    return desk.git('till', 'diff', '--name-only', 'main', branch).split('\n');
  };
  const zip = async (files: Record<string, string>) => {
    const dir = scratchFolder();
    writeFiles(dir, files);
    const script = `import sys, zipfile\nwith zipfile.ZipFile(sys.stdout.buffer, 'w') as z: [z.write(name) for name in sys.argv[1:]]`;
    const options = { cwd: dir, env: desk.env, encoding: 'buffer' } as const;
    return (await promisify(execFile)('python3', ['-c', script, ...Object.keys(files)], options)).stdout;
  };
  return { desk, services, upgraded, zip };
}

test('npm: an upgrade runs no install script, and a check builds from the lockfile', async (t) => {
  const { desk, services, upgraded } = await withRunners(t);
  const scripts = { postinstall: 'touch "$HOME/ran"' };
  for (const major of [1, 2])
    services.publish('rye', `${major}.0.0`, { code: `module.exports = ${major};`, scripts });
  services.publish('rye', '2.1.0', { code: 'throw new Error("held back");', date: new Date().toISOString() });
  const files = {
    ...manifest({
      scripts: { test: 'node --test', build: 'node -r rye -e 0' },
      dependencies: { rye: '^1.0.0' },
    }),
    'rye.test.js': "require('node:test')('rye', () => require('node:assert').equal(require('rye'), 2));",
  };

  assert.deepEqual(
    await upgraded('rye', files, 'npm install --package-lock-only --no-audit --ignore-scripts'),
    ['package-lock.json', 'package.json'],
  );
  assert.ok(!existsSync(join(desk.home, 'ran')));
  assert.equal((await desk.json('check till')).verdict, 'ok');
  assert.ok(existsSync(join(desk.home, 'ran')), 'a build does get its install scripts');
  assert.ok(!desk.hasFile('till/node_modules'));
});

test('cargo: an upgrade raises the manifest and the lockfile', unless('cargo'), async (t) => {
  const { desk, services, upgraded } = await withRunners(t);
  const rows = ['1.0.0', '2.0.0'].map((vers) => {
    const crate = tarball({
      [`rye-${vers}/Cargo.toml`]: `[package]\nname = "rye"\nversion = "${vers}"\n`,
      [`rye-${vers}/src/lib.rs`]: `pub const MAJOR: u8 = ${vers[0]};`,
    });
    services.files.set(`/crates/rye/${vers}/download`, crate);
    return JSON.stringify({ name: 'rye', vers, deps: [], cksum: sha256(crate), features: {}, yanked: false });
  });
  services.files
    .set('/cargo/config.json', { dl: `${services.url}/crates` })
    .set('/cargo/3/r/rye', rows.join('\n'));
  writeFiles(desk.home, {
    '.cargo/config.toml': `[source.crates-io]\nreplace-with = "own"\n[source.own]\nregistry = "sparse+${services.url}/cargo/"\n`,
  });
  const files = {
    'Cargo.toml':
      '[package]\nname = "till"\nversion = "0.1.0"\nedition = "2021"\n[dependencies]\nrye = { version = "1.0" }\n',
    'src/lib.rs': '#[test]\nfn major() { assert_eq!(rye::MAJOR, 2); }\n',
  };

  assert.deepEqual(await upgraded('rye', files, 'cargo generate-lockfile'), ['Cargo.lock', 'Cargo.toml']);
});

test('go: an upgrade raises go.mod and go.sum', unless('go'), async (t) => {
  const { desk, services, upgraded, zip } = await withRunners(t);
  const [name, mod] = ['example.com/rye', 'module example.com/rye\n'];
  for (const minor of [0, 1]) {
    const [version, at] = [`v1.${minor}.0`, `/go/${name}/@v/v1.${minor}.0`];
    const files = {
      [`${name}@${version}/go.mod`]: mod,
      [`${name}@${version}/rye.go`]: `package rye\nconst Minor = ${minor}\n`,
    };
    services.files
      .set(`${at}.info`, { Version: version })
      .set(`${at}.mod`, mod)
      .set(`${at}.zip`, await zip(files));
  }
  services.files.set(`/go/${name}/@v/list`, 'v1.0.0\nv1.1.0\n');
  Object.assign(desk.env, {
    GOPROXY: `${services.url}/go`,
    GOSUMDB: 'off',
    GOFLAGS: '-modcacherw',
    GOCACHE: join(runners, 'go-cache'),
  });
  const files = {
    'go.mod': `module till\n\ngo 1.18\n\nrequire ${name} v1.0.0\n`,
    'till_test.go': `package till\nimport ("testing"; "${name}")\nfunc TestMinor(t *testing.T) { if rye.Minor != 1 { t.Fail() } }\n`,
  };

  assert.deepEqual(await upgraded(name, files, 'go mod tidy'), ['go.mod', 'go.sum']);
});

test('pip: an upgrade installs wheels into an environment of its own', unless('python3'), async (t) => {
  const { desk, services, upgraded, zip } = await withRunners(t);
  for (const [name, code] of Object.entries({ rye: 'MAJOR = 2', pytest: '' })) {
    const [info, wheel] = [`${name}-2.0.dist-info`, `${name}-2.0-py3-none-any.whl`];
    const metadata = {
      [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: 2.0\n`,
      [`${info}/RECORD`]: '',
    };
    const files = {
      [`${name}.py`]: code,
      ...metadata,
      [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\n',
    };
    services.files
      .set(`/simple/${name}/`, `<a href="/${wheel}">${wheel}</a>`)
      .set(`/${wheel}`, await zip(files));
  }
  writeFiles(desk.home, {
    '.config/pip/pip.conf': `[global]\nindex-url = ${services.url}/simple\ndisable-pip-version-check = true\n`,
  });
  const files = {
    'requirements.txt': 'rye==1.0\n',
    'test_rye.py':
      'import rye, unittest\nclass Rye(unittest.TestCase):\n    def test_major(self):\n        assert rye.MAJOR == 2\n',
    '.planning/config.json': JSON.stringify({ workflow: { test_command: 'python3 -m unittest -v' } }),
  };

  assert.deepEqual(await upgraded('rye', files, 'true'), ['requirements.txt']);
});

for (const host of HOSTS.filter((id) => openingLine(id, '').length > 2))
  test(`${host} knows the flag that "projects next" opens it with`, async () => {
    const { stdout, stderr } = await new Sandbox(host).exec([host, '--help']);
    assert.match(stdout + stderr, new RegExp(` ${openingLine(host, '')[1]}[ ,]`));
  });
