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
