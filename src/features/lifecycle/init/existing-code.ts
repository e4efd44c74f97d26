import type { FileView } from '../../../store/view';

const MANIFESTS =
  /^(?:package\.json|pyproject\.toml|requirements\.txt|setup\.py|go\.mod|Cargo\.toml|pom\.xml|build\.gradle(?:\.kts)?|Gemfile|composer\.json|Package\.swift|mix\.exs|pubspec\.yaml|.+\.(?:csproj|sln))$/;
const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|swift|rb|php|cs|c|cc|cpp|ex|dart|scala|vue|svelte)$/;
const NOT_THE_PROJECTS_OWN = /^(?:\..*|node_modules|vendor|dist|build|target|venv)$/;
const MAX_DEPTH = 4;

export function hasManifest(files: FileView): boolean {
  return files.list('.').some(({ name }) => MANIFESTS.test(name));
}

export function hasSourceCode(files: FileView, folder = '.', depth = 0): boolean {
  return files.list(folder).some(({ name, kind }) => {
    if (NOT_THE_PROJECTS_OWN.test(name)) return false;
    return kind === 'folder'
      ? depth < MAX_DEPTH && hasSourceCode(files, `${folder}/${name}`, depth + 1)
      : SOURCE_FILE.test(name);
  });
}

const LANGUAGES = new Map(
  Object.entries({
    javascript: 'js jsx cjs mjs',
    typescript: 'ts tsx cts mts',
    python: 'py',
    rust: 'rs',
    kotlin: 'kt',
    ruby: 'rb',
    csharp: 'cs',
    cpp: 'cc cpp',
    elixir: 'ex',
  }).flatMap(([language, endings]) => endings.split(' ').map((ending) => [ending, language] as const)),
);
/** Deep enough for Java's packages, and an end to links that lead in a circle. */
const MAX_COUNTED_DEPTH = 12;

/** How many source files the project has in each language. */
export function countSourceFiles(files: FileView): Map<string, number> {
  const counts = new Map<string, number>();
  const visit = (folder: string, depth: number): void => {
    for (const { name, kind } of files.list(folder)) {
      if (NOT_THE_PROJECTS_OWN.test(name)) continue;
      if (kind === 'folder' && depth < MAX_COUNTED_DEPTH) visit(`${folder}/${name}`, depth + 1);
      const ending = kind === 'file' ? SOURCE_FILE.exec(name)?.[0].slice(1) : undefined;
      const language = ending && (LANGUAGES.get(ending) ?? ending);
      if (language) counts.set(language, (counts.get(language) ?? 0) + 1);
    }
  };
  visit('.', 0);
  return counts;
}
