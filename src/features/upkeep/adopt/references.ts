// Finds where a document names a file that is about to get a lower-case name.
import { posix } from 'node:path';
import { lowerCaseName, lowerCaseOfNumbered } from '../../../planning/file-names';
import type { Tree } from '../../../planning/tree';
import { type Edit, replace } from '../../../text/edits';
import { scanMarkdown } from '../../../text/markdown';
import { pathInTree } from '../tree-files';

// Whole runs are matched and tested afterwards, which keeps a long line linear.
const PATH_CHARACTERS = /[\p{L}\p{N}_.~/*${}-]+/gu;
const UPPER_CASE_FILE = /[A-Z]\.md/;
const MAX_PATH = 400;

/** `renamed` holds the old paths. A file that is yet to be written, such as a summary, is followed too. */
export function referenceEdits(
  tree: Tree,
  path: string,
  source: string,
  renamed: ReadonlySet<string>,
): Edit[] {
  if (!UPPER_CASE_FILE.test(source)) return [];
  const { lines, kinds } = scanMarkdown(source);
  return lines
    .filter(({ text }) => UPPER_CASE_FILE.test(text))
    .flatMap((line) =>
      [...line.text.matchAll(PATH_CHARACTERS)].flatMap(({ 0: run, index }) => {
        const end = run.lastIndexOf('.md') + '.md'.length;
        if (run.length > MAX_PATH || !UPPER_CASE_FILE.test(run) || !/^[.*_}]*$/.test(run.slice(end)))
          return [];
        const mention = run.slice(0, end).replace(/^[*_]{1,3}(?=[\w.])/, '');
        // In code or in quotes, a bare name may be data that the project's own programs look for.
        const isProse = kinds[line.index] === 'prose' && !/["']/.test(line.text.charAt(index - 1));
        const name = newName(tree, path, mention, { renamed, isProse });
        const stop = line.start + index + end;
        return name ? replace({ start: stop - name.length, end: stop }, name) : [];
      }),
    );
}

function newName(
  tree: Tree,
  document: string,
  mention: string,
  { renamed, isProse }: { renamed: ReadonlySet<string>; isProse: boolean },
): string | undefined {
  const { treeDir } = tree.root;
  const nameAt = (path: string): string | undefined => {
    const inner = pathInTree(tree, path);
    return inner === undefined ? undefined : lowerCaseName(inner);
  };
  const fromProject = posix.normalize(mention);
  if (pathInTree(tree, fromProject) !== undefined) return nameAt(fromProject);
  if (pathInTree(tree, document) === undefined || mention.startsWith('/')) return undefined;
  const isBare = !mention.includes('/');
  if (isBare && lowerCaseOfNumbered(mention)) return lowerCaseOfNumbered(mention);
  const target = [posix.dirname(document), treeDir, `${treeDir}/phases`]
    .map((base) => posix.join(base, mention))
    .find((candidate) => renamed.has(candidate));
  if (!target || (isBare && !isProse)) return undefined;
  // The project may have a ROADMAP.md of its own, which keeps its name.
  const isProjects = !mention.startsWith('.') && tree.files.kind(fromProject) !== undefined;
  return isProjects ? undefined : nameAt(target);
}
