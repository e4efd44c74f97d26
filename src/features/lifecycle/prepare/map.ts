// The map of an existing codebase: which documents it has, and whether they still describe the code.
import { readDocument } from '../../../planning/document';
import type { EditableTree, Tree } from '../../../planning/tree';
import { asText } from '../../../text/data';
import { readFrontmatter } from '../../../text/frontmatter';
import { setFrontmatter } from '../../../text/frontmatter-edit';
import { proseLines } from '../../../text/markdown';

const MAP_VERSION = 1;

/** Each area is one mapper's share of a large codebase, and has the template `codebase-<area>`. */
const AREAS = {
  tech: ['stack', 'integrations'],
  arch: ['architecture', 'structure', 'relationships'],
  quality: ['conventions', 'testing', 'best-practices'],
  concerns: ['concerns'],
} as const;
export type Area = keyof typeof AREAS;
export const AREA_NAMES = Object.keys(AREAS) as Area[];

export function mapPath(tree: Tree, name: string): string {
  return tree.path('codebase', `${name}.md`);
}

export function mapPaths(tree: Tree, areas: readonly Area[]): string[] {
  return areas.flatMap((area) => AREAS[area].map((name) => mapPath(tree, name)));
}

/** `code` is the code's fingerprint now. Without git there is none, and a map stays as it was submitted. */
export function outdatedAreas(tree: Tree, code: string | undefined): Area[] {
  const isCurrent = (path: string): boolean => {
    const { map_version: version, mapped_code: mapped } = readFrontmatter(tree.files.text(path) ?? '').data;
    return version !== undefined && (code === undefined || asText(mapped) === code);
  };
  return AREA_NAMES.filter((area) => !mapPaths(tree, [area]).every(isCurrent));
}

/** A file's path, perhaps with a line. Patterns, addresses and packages are left alone. */
const CITED_PATH = /`((?:[\w-][\w.-]*\/)+[\w.-]+\.[A-Za-z]\w*)(?::\d+(?:-\d+)?)?`/g;

/** A map is trusted without a second look, so a file that it names must be there. */
export function mapProblems(tree: Tree, areas: readonly Area[]): string[] {
  const isInProject = (path: string): boolean => tree.files.kind(path.split('/')[0] ?? '') === 'folder';
  return mapPaths(tree, areas).flatMap((path) => {
    const document = readDocument(tree, path);
    const lines = document ? proseLines(document) : [];
    if (lines.every(({ text }) => text.startsWith('#'))) return `${path} is missing or empty.`;
    return lines.flatMap(({ text, index }) =>
      Array.from(text.matchAll(CITED_PATH), ([, cited = '']) => cited)
        .filter((cited) => !cited.includes('..') && isInProject(cited) && !tree.files.kind(cited))
        .map(
          (cited) =>
            `${path}, line ${index + 1}: there is no ${cited}. Correct it, or write an example without backticks.`,
        ),
    );
  });
}

export function markMapped(tree: EditableTree, areas: readonly Area[], code: string | undefined): void {
  for (const path of mapPaths(tree, areas)) {
    const versioned = setFrontmatter(tree.files.text(path) ?? '', ['map_version'], MAP_VERSION);
    tree.files.write(path, setFrontmatter(versioned, ['mapped_code'], code ?? null));
  }
}
