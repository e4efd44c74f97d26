import assert from 'node:assert/strict';
import { test } from 'node:test';
import { manifestOf, partsOf, readStack } from '../../../src/features/projects/stack/stack';
import { DiskView } from '../../../src/store/view';
import { scratchFolder, writeFiles } from '../../support/scratch';

function folderOf(files) {
  const dir = scratchFolder();
  writeFiles(dir, files);
  return new DiskView(dir);
}
const json = JSON.stringify;
const commandsOf = (files) =>
  readStack(folderOf(files)).commands.map(
    ({ purpose, command, dir }) => `${dir && `${dir}/ `}${purpose}: ${command}`,
  );
const required = (files) =>
  partsOf(folderOf(files)).flatMap((part) =>
    manifestOf(part).requirements.map(({ name, range }) => `${name} ${range}`.trim()),
  );

test("a package's name, frameworks and scripts are read however the file was saved", () => {
  const manifest = {
    name: 'till',
    description: 'Takes\nmoney',
    dependencies: { next: '^14.0.0' },
    scripts: { build: 'x', dev: 'y' },
  };
  const clean = { 'package.json': json(manifest, null, 2), 'tsconfig.json': '{}', 'pnpm-lock.yaml': '' };
  const stack = readStack(folderOf(clean));

  assert.deepEqual(
    [stack.name, stack.description, stack.languages, stack.frameworks],
    ['till', 'Takes money', ['TypeScript'], ['Next.js']],
  );
  assert.deepEqual(commandsOf(clean), [
    'install: pnpm install --frozen-lockfile',
    'build: pnpm run build',
    'run: pnpm run dev',
  ]);
  const saved = `\uFEFF${clean['package.json'].replaceAll('\n', '\r\n')}`;
  assert.deepEqual(readStack(folderOf({ ...clean, 'package.json': saved })), stack);
});

test('no command is invented', () => {
  const placeholder = json({ scripts: { test: 'echo "Error: no test specified" && exit 1' } });
  assert.deepEqual(commandsOf({ 'package.json': placeholder }), ['install: npm install']);
  assert.deepEqual(commandsOf({ Makefile: 'build := x\ninstall:\n\tcp a /usr\ncheck: a\n' }), [
    'test: make check',
  ]);
});

test('packageManager outranks a lockfile that was left over', () => {
  const files = {
    'package.json': json({ packageManager: 'npm@10.0.0' }),
    'yarn.lock': '',
    'package-lock.json': '{}',
  };
  assert.deepEqual(commandsOf(files), ['install: npm ci']);
});

test("a workspace's root covers its packages, and other kinds keep their own commands", () => {
  const scripts = json({ scripts: { build: 'x' } });
  const files = {
    'package.json': scripts,
    'packages/ui/package.json': scripts,
    'examples/demo/go.mod': 'module demo',
    'api/pyproject.toml': '[dependency-groups]\ndev = ["pytest"]',
    'api/uv.lock': '',
  };
  assert.deepEqual(commandsOf(files), [
    'install: npm install',
    'build: npm run build',
    'api/ install: uv sync',
    'api/ test: uv run python -m pytest',
  ]);
});

test('each kind of project is known by its manifest', () => {
  for (const [files, language, command] of [
    [{ 'go.mod': 'module a', 'main.go': '' }, 'Go', 'run: go run .'],
    [{ 'Cargo.toml': '[package]\nname = "a"', 'src/main.rs': '' }, 'Rust', 'run: cargo run'],
    [{ Gemfile: '', '.rspec': '' }, 'Ruby', 'test: bundle exec rspec'],
    [{ 'composer.json': '{}', artisan: '' }, 'PHP', 'run: php artisan serve'],
    [{ 'pom.xml': '' }, 'Java', 'test: mvn -B test'],
    [{ 'build.gradle.kts': 'kotlin("jvm")' }, 'Kotlin', 'build: gradle assemble'],
    [{ 'Till.csproj': '' }, 'C#', 'build: dotnet build'],
    [{ 'Package.swift': '' }, 'Swift', 'build: swift build'],
    [{ 'mix.exs': '' }, 'Elixir', 'build: mix compile'],
    [{ 'pubspec.yaml': 'flutter:' }, 'Dart', 'test: flutter test'],
  ]) {
    assert.deepEqual(readStack(folderOf(files)).languages, [language]);
    assert.ok(commandsOf(files).includes(command), command);
  }
});

test('only what comes from a registry is a requirement', () => {
  const dependencies = { rye: '^1.0.0', own: 'workspace:*', fork: 'me/fork', near: 'file:../near' };
  assert.deepEqual(required({ 'package.json': json({ dependencies }) }), ['rye ^1.0.0']);
  assert.deepEqual(
    required({
      'requirements.txt':
        '# pinned\r\nFlask_Login[extra]==0.6.3 ; python_version > "3"\r\n-e .\r\nown @ file:///own\r\nrich\r\nsix==1.0 \\\r\n  --hash=sha256:0\r\n',
      'pyproject.toml': '[tool.poetry.dependencies]\npython = "^3.9"\nHTTPX = { version = "^0.27" }\n',
      Pipfile: '[packages]\nclick = "*"\n',
    }),
    ['flask-login ==0.6.3', 'rich', 'six ==1.0', 'httpx ^0.27', 'click *'],
  );
  assert.deepEqual(
    required({
      'go.mod':
        'module a\nrequire example.com/one v1.0.0\nrequire (\n\texample.com/two v2.1.0 // indirect\n\texample.com/own v0.0.0\n)\nexclude (\n\texample.com/bad v1.0.0\n)\nreplace example.com/own => ../own\n',
      'Cargo.toml':
        '[dependencies]\nserde = { version = "1" }\nown = { path = "../own" }\nalias = { package = "real", version = "2" }\n',
      Gemfile: "gem 'rails', '~> 7.1'\ngem 'own', path: '../own'\n",
      'composer.json': json({ require: { php: '>=8', 'a/b': '^1' } }),
    }),
    ['example.com/one v1.0.0', 'serde 1', 'real 2', 'rails ~> 7.1', 'a/b ^1'],
  );
});

test('a broken manifest costs its own part, and is named once', () => {
  const stack = readStack(folderOf({ 'package.json': '{\n"name": ', 'go.mod': 'module till' }));

  assert.deepEqual([stack.name, stack.languages], ['till', ['JavaScript', 'Go']]);
  assert.equal(stack.problems.length, 1);
  assert.match(stack.problems[0], /^package\.json cannot be read at line 2: /);
});
