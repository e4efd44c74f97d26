// The project as it is, which claims are held against.
import { join, posix } from 'node:path';
import { unlessDamaged } from '../../../error';
import type { Place } from '../../../platform/environment';
import { fileFacts, listFolder, pathWithin, realPath } from '../../../platform/files';
import { askGit, splitOnNul, unignoredFiles } from '../../../platform/git';
import type { FileView } from '../../../store/view';
import { isIgnored, parseIgnoreRules } from '../../../text/ignore-rules';

/** What a build or one person's machine holds, so that a clean checkout rightly lacks it. */
const NOT_IN_A_CHECKOUT =
  /(?:^|\/)(?:\.git|node_modules|vendor|\.?venv|dist|build|out|target|coverage|htmlcov|_build|generated|tmp|\.next|__pycache__|\.env)(?:\/|$)|\.local(?:\.|$)|[._](?:gen|generated|pb2?)\./;
/** Files in these describe some other project. */
const SPECIMENS =
  /(?:^|\/)[._]*(?:fixtures?|testdata|templates?|examples?|samples?|vendor|third[-_]party|node_modules|pan-wizard-core)_*\//i;
const INSTRUCTIONS =
  /(?:^|\/)(?:agents|claude|gemini)\.md$|^\.github\/(?:copilot-instructions|instructions\/.*\.instructions)\.md$/i;
const MAX_DEPTH = 12;

function filesBelow(dir: string, folder = '', depth = 0): string[] {
  return (unlessDamaged(() => listFolder(join(dir, folder))) ?? []).flatMap(({ name, kind }) => {
    const path = folder + name;
    if (kind !== 'folder') return path;
    return NOT_IN_A_CHECKOUT.test(name) || depth === MAX_DEPTH ? [] : filesBelow(dir, `${path}/`, depth + 1);
  });
}

/** `a/b/c` gives `a/b`, `a` and the root, which is empty. */
export function foldersAbove(path: string): string[] {
  const names = path.split('/');
  return names.map((_, index) => names.slice(0, names.length - 1 - index).join('/'));
}

export class Ground {
  /** Every file that is there and not ignored. */
  readonly paths: readonly string[];
  readonly hasGit: boolean;

  constructor(
    readonly project: Place,
    readonly files: FileView,
  ) {
    const listed = unignoredFiles(project);
    const deleted = new Set(splitOnNul(askGit(project, 'ls-files', '-z', '--deleted') ?? ''));
    this.hasGit = listed !== undefined;
    this.paths = (listed?.length ? listed : filesBelow(project.dir))
      .filter((path) => !deleted.has(path))
      .sort();
  }

  /** The project's own files whose name matches. */
  named(name: RegExp): string[] {
    return this.paths.filter((path) => name.test(posix.basename(path)));
  }

  /** Empty if it cannot be read. */
  text(path: string): string {
    return unlessDamaged(() => this.files.text(path)) ?? '';
  }

  has(path: string): boolean {
    return unlessDamaged(() => fileFacts(join(this.project.dir, path), false)) !== undefined;
  }

  /** A page called `docs/agents.md` is none. A link stands for the file that it leads to. */
  instructionFiles(): string[] {
    const named = this.paths.filter(
      (path) =>
        INSTRUCTIONS.test(path) && !/\/(?:agents|claude|gemini)\.md$/.test(path) && !SPECIMENS.test(path),
    );
    return [...new Set(named.flatMap((path) => unlessDamaged(() => this.ownFileAt(path)) ?? []))].sort();
  }

  /** Undefined if `path` leads to no file of the project. */
  private ownFileAt(path: string): string | undefined {
    const file = realPath(join(this.project.dir, path));
    return fileFacts(file)?.kind === 'file' ? pathWithin(realPath(this.project.dir), file) : undefined;
  }

  /** Whether a checkout may lack `path` although it is real. It need not exist, so it may be a folder or a file. */
  mayBeAbsent(path: string): boolean {
    const folders = foldersAbove(path).reverse();
    const rules = folders.flatMap((folder) => {
      const prefix = folder && `${folder}/`;
      return parseIgnoreRules(this.text(`${prefix}.gitignore`), prefix);
    });
    return (
      NOT_IN_A_CHECKOUT.test(path) ||
      // Git lists a submodule or a link as a file, and knows nothing of what is in it.
      folders.some((folder) => this.paths.includes(folder)) ||
      [...folders.slice(1), path].some((each) =>
        isIgnored(
          rules.filter(({ folder }) => each.startsWith(folder)),
          each,
          true,
        ),
      )
    );
  }
}
