import { PanError } from '../error';
import type { Draft } from '../store/draft';
import type { FileView } from '../store/view';
import { applyEdits, type Edit } from '../text/edits';
import type { PlanningRoot, RootSource } from './root';

export type DocumentName =
  | 'project'
  | 'requirements'
  | 'roadmap'
  | 'state'
  | 'milestones'
  | `${string}-history`;

const UPPER_CASE_NAMES = ['ROADMAP.md', 'STATE.md', 'PROJECT.md'];

/** Which tree an answer is about, so that a wrong target cannot pass for a healthy project. */
export interface RootReport {
  readonly planning_root: string;
  readonly track: string | null;
  readonly planning_root_source: RootSource;
  readonly planning_root_exists: boolean;
}

/** A planning tree, to read. Each format's module has the functions that take it apart. */
export class Tree {
  private cache = { revision: 0, values: new Map<unknown, unknown>() };

  constructor(
    readonly root: PlanningRoot,
    readonly files: FileView,
  ) {}

  get exists(): boolean {
    return this.files.kind(this.root.treeDir) === 'folder';
  }

  describeRoot(): RootReport {
    const { treeDir, track = null, source } = this.root;
    return { planning_root: treeDir, track, planning_root_source: source, planning_root_exists: this.exists };
  }

  /** A project-relative path into the tree. Where it exists, it has the letter case that it has on disk. */
  path(...parts: string[]): string {
    return parts.reduce(
      (folder, part) => `${folder}/${this.nameIn(folder, part) ?? part}`,
      this.root.treeDir,
    );
  }

  /** Where a top-level document is, or would be created. */
  documentPath(name: DocumentName): string {
    return this.path(this.markdownName(name));
  }

  has(name: DocumentName): boolean {
    return this.files.kind(this.documentPath(name)) === 'file';
  }

  /** `stem.md`, in the letter case of this tree's own documents. */
  markdownName(stem: string): string {
    const names = this.files.list(this.root.treeDir).map(({ name }) => name);
    const isUpperCase =
      UPPER_CASE_NAMES.some((name) => names.includes(name)) && !names.includes('roadmap.md');
    return `${isUpperCase ? stem.toUpperCase() : stem}.md`;
  }

  /** Works something out from the files once, until they change. */
  cached<T>(derive: (tree: Tree) => T): T {
    if (this.cache.revision !== this.revision) this.cache = { revision: this.revision, values: new Map() };
    if (!this.cache.values.has(derive)) this.cache.values.set(derive, derive(this));
    return this.cache.values.get(derive) as T;
  }

  protected get revision(): number {
    return 0;
  }

  private nameIn(folder: string, wanted: string): string | undefined {
    const matches = this.files.list(folder).filter(({ name }) => name.toLowerCase() === wanted.toLowerCase());
    if (matches.length < 2) return matches[0]?.name;
    throw new PanError(
      'ambiguous_file',
      `${folder} holds both ${matches.map(({ name }) => name).join(' and ')}.`,
      {
        remedy: 'Merge them into one file and remove the other.',
      },
    );
  }
}

/** A planning tree inside a transaction. */
export class EditableTree extends Tree {
  constructor(
    root: PlanningRoot,
    override readonly files: Draft,
  ) {
    super(root, files);
  }

  /** Applies edits to the file that they were made for. Its model must be read again afterwards. */
  edit(file: { readonly path: string; readonly source: string }, edits: readonly Edit[]): void {
    if (this.files.text(file.path) !== file.source)
      throw new Error(`${file.path} was edited from an outdated reading.`);
    if (edits.length > 0) this.files.write(file.path, applyEdits(file.source, edits));
  }

  protected override get revision(): number {
    return this.files.revision;
  }
}

export function noTree({ treeDir, projectDir, track, source }: PlanningRoot): PanError {
  const remedy =
    source === 'default'
      ? 'Start a project with /pan:new-project, or point to one with --cwd.'
      : `Check ${source.replace(/^\w+:/, '')}. "pan-tools progress --all-tracks" shows the trees that there are.`;
  return new PanError(
    'no_planning_tree',
    `There is no ${treeDir}/ in ${projectDir} or above it in this repository.`,
    {
      remedy,
      data: {
        planning_root: treeDir,
        track: track ?? null,
        planning_root_source: source,
        planning_root_exists: false,
      },
    },
  );
}
