// The kinds of project, and the commands that each is installed, built, run and tested with.
import { onWindows } from '../../../platform/environment';
import { valueAt } from '../../../text/data';
import { hasScript, type Packaging, packagingOf } from '../../../text/package-json';
import type { Folder } from './folder';
import { type Ecosystem, requirementLists } from './manifests';

export const PURPOSES = ['install', 'build', 'run', 'test', 'lint'] as const;
export type Purpose = (typeof PURPOSES)[number];

/** Only what the project declares or its tool always has. Nothing is guessed. */
export type Commands = { readonly [P in Purpose]?: string | false | undefined };

export interface Toolchain {
  /** Matches the name of a file that makes a folder a project of this kind. */
  readonly manifest: RegExp;
  readonly ecosystem?: Ecosystem;
  language(folder: Folder): string;
  commands(folder: Folder): Commands;
}

export function nodeManager(folder: Folder): Packaging {
  return packagingOf(folder, folder.root);
}

function nodeCommands(folder: Folder): Commands {
  const { manager, install } = nodeManager(folder);
  const script = (...names: string[]): string | undefined => {
    const name = names.find((each) => hasScript(folder.text('package.json'), each));
    return name && `${manager} run ${name}`;
  };
  return {
    install,
    build: script('build'),
    run: script('dev', 'start', 'serve'),
    test: script('test'),
    lint: script('lint'),
  };
}

function pythonCommands(folder: Folder): Commands {
  const manager =
    ['uv', 'poetry', 'pdm'].find((name) => folder.has(`${name}.lock`)) ?? (folder.has('Pipfile') && 'pipenv');
  const python = manager ? `${manager} run python` : onWindows ? 'python' : 'python3';
  const lists = requirementLists(folder);
  const byPip = `${python} -m pip install ${lists.includes('requirements.txt') ? '-r requirements.txt' : '-e .'}`;
  const usesPytest = ['pyproject.toml', 'Pipfile', ...lists].some((name) =>
    folder.text(name).includes('pytest'),
  );
  return {
    install: manager ? `${manager} ${manager === 'uv' ? 'sync' : 'install'}` : byPip,
    run: folder.has('manage.py') && `${python} manage.py runserver`,
    test: (usesPytest || folder.has('pytest.ini')) && `${python} -m pytest`,
  };
}

function wrapper(folder: Folder, name: string, otherwise: string): string {
  return folder.has(name) ? `${onWindows ? '' : './'}${name}` : otherwise;
}

const jvmLanguage = (folder: Folder): string =>
  ['build.gradle.kts', 'build.gradle', 'pom.xml'].some((name) => folder.text(name).includes('kotlin'))
    ? 'Kotlin'
    : 'Java';

export const TOOLCHAINS: readonly Toolchain[] = [
  {
    manifest: /^package\.json$/,
    ecosystem: 'npm',
    language: (folder) => (folder.nearest('tsconfig.json') ? 'TypeScript' : 'JavaScript'),
    commands: nodeCommands,
  },
  {
    manifest: /^(?:pyproject\.toml|requirements\.txt|setup\.py|Pipfile)$/,
    ecosystem: 'pypi',
    language: () => 'Python',
    commands: pythonCommands,
  },
  {
    manifest: /^go\.mod$/,
    ecosystem: 'golang',
    language: () => 'Go',
    commands: (folder) => ({
      build: 'go build ./...',
      run: folder.has('main.go') && 'go run .',
      test: 'go test ./...',
    }),
  },
  {
    manifest: /^Cargo\.toml$/,
    ecosystem: 'cargo',
    language: () => 'Rust',
    commands: (folder) => ({
      build: 'cargo build',
      run: folder.child('src').has('main.rs') && 'cargo run',
      test: 'cargo test',
    }),
  },
  {
    manifest: /^Gemfile$/,
    ecosystem: 'gem',
    language: () => 'Ruby',
    commands: (folder) => ({
      install: 'bundle install',
      run: folder.child('bin').has('rails') && 'bin/rails server',
      test: folder.has('.rspec') && 'bundle exec rspec',
    }),
  },
  {
    manifest: /^composer\.json$/,
    ecosystem: 'composer',
    language: () => 'PHP',
    commands: (folder) => ({
      install: 'composer install',
      run: folder.has('artisan') && 'php artisan serve',
      test: valueAt(folder.data('composer.json'), ['scripts', 'test']) !== undefined && 'composer test',
    }),
  },
  {
    manifest: /^pom\.xml$/,
    language: jvmLanguage,
    commands(folder) {
      const maven = wrapper(folder, 'mvnw', 'mvn');
      return { build: `${maven} -B package -DskipTests`, test: `${maven} -B test` };
    },
  },
  {
    manifest: /^(?:build|settings)\.gradle(?:\.kts)?$/,
    language: jvmLanguage,
    commands(folder) {
      const gradle = wrapper(folder, 'gradlew', 'gradle');
      return { build: `${gradle} assemble`, test: `${gradle} test` };
    },
  },
  {
    manifest: /\.(?:csproj|slnx?)$/,
    language: () => 'C#',
    commands: () => ({ build: 'dotnet build', test: 'dotnet test' }),
  },
  {
    manifest: /^Package\.swift$/,
    language: () => 'Swift',
    commands: () => ({ build: 'swift build', test: 'swift test' }),
  },
  {
    manifest: /^mix\.exs$/,
    language: () => 'Elixir',
    commands: () => ({ install: 'mix deps.get', build: 'mix compile', test: 'mix test' }),
  },
  {
    manifest: /^pubspec\.yaml$/,
    language: () => 'Dart',
    commands(folder) {
      const tool = folder.text('pubspec.yaml').includes('flutter') ? 'flutter' : 'dart';
      return { install: `${tool} pub get`, test: `${tool} test` };
    },
  },
];

export function isManifest(name: string): boolean {
  return TOOLCHAINS.some(({ manifest }) => manifest.test(name));
}

/** The targets that are named after a purpose. */
export function makeCommands(folder: Folder): Commands {
  const makefile = folder.text('Makefile');
  const target = (...names: string[]): string | undefined => {
    const name = names.find((each) => new RegExp(`^${each} *:(?!=)`, 'm').test(makefile));
    return name && `make ${name}`;
  };
  // `make install` puts the product on the machine, which is not what is meant here by installing.
  return {
    build: target('build', 'all'),
    run: target('dev', 'run'),
    test: target('test', 'check'),
    lint: target('lint'),
  };
}
