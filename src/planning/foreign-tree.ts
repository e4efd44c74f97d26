// Other tools keep their files in .planning/ too. They are known only by things that PAN never writes.
import { PanError, unlessDamaged } from '../error';
import { readFrontmatter } from '../text/frontmatter';
import { readConfig } from './config';
import type { Tree } from './tree';

export interface ForeignTree {
  readonly tool: 'gsd-core' | 'planning-with-files';
  /** The tool keeps its files beside PAN's. Otherwise the tree is that tool's own. */
  readonly coexists: boolean;
  /** What gave it away: names in the tree, and keys of config.json. */
  readonly markers: readonly string[];
}

export const GSD_MARKER_FILES = ['HANDOFF.json', '.gsd-allow-shrink'];
/** Where `adopt` keeps what only GSD reads. */
export const ADOPTION_FOLDER = 'from-gsd';

const GSD_FOLDERS = new Set([
  'forensics',
  'graphs',
  'intel',
  'seeds',
  'sketches',
  'spikes',
  'threads',
  'ui-reviews',
  'workstreams',
]);
const SHARING_FILE = /^(?:\.active_plan|\.attestation|ledger-.+\.jsonl)$/;
const DATED_FOLDER = /^\d{4}-\d\d-\d\d-./;

/** The tool that owns or shares this tree. An owner is named before a sharer. Damaged files are no evidence. */
export function foreignTree(tree: Tree): ForeignTree | undefined {
  const owning = gsdMarkers(tree);
  if (owning.length > 0) return { tool: 'gsd-core', coexists: false, markers: owning };
  const sharing = planningWithFilesMarkers(tree);
  return sharing.length > 0 ? { tool: 'planning-with-files', coexists: true, markers: sharing } : undefined;
}

/** The refusal of a verb that must not act on another tool's tree. */
export function foreignTreeError(tree: Tree, { tool, markers }: ForeignTree): PanError {
  return new PanError(
    'foreign_planning_tree',
    `${tree.root.treeDir}/ belongs to ${tool}: it holds ${markers.join(', ')}.`,
    {
      remedy: 'Run "pan-tools adopt" to preview taking it over, or give PAN its own with --planning-dir.',
      data: { tool, markers },
    },
  );
}

/** Which tool's version key the state file carries. PAN works in a tree that GSD only signed. */
export function stateAuthor(tree: Tree): 'pan' | 'gsd' | undefined {
  const { data } = readFrontmatter(unlessDamaged(() => tree.files.text(tree.documentPath('state'))) ?? '');
  if ('pan_state_version' in data) return 'pan';
  return 'gsd_state_version' in data ? 'gsd' : undefined;
}

/** GSD may write `"workflow.research"` as one key. */
export function isFlatKey(key: string): boolean {
  return key.includes('.') && !key.startsWith('x-');
}

function gsdMarkers(tree: Tree): string[] {
  const files = namesOf(tree, 'file').filter((name) => GSD_MARKER_FILES.includes(name));
  const folders = namesOf(tree, 'folder');
  const own = folders.filter((name) => GSD_FOLDERS.has(name)).map((name) => `${name}/`);
  const flatKeys = Object.keys(unlessDamaged(() => readConfig(tree).data) ?? {})
    .filter(isFlatKey)
    .map((key) => `the config key "${key}"`);
  const hints = [...(own.length > 1 ? own : []), ...flatKeys];
  // A person could have made these, and GSD's folders stay in a tree that was adopted.
  const isOurs = hints.length > 0 && (folders.includes(ADOPTION_FOLDER) || stateAuthor(tree) === 'pan');
  return isOurs ? files : [...files, ...hints];
}

function planningWithFilesMarkers(tree: Tree): string[] {
  const folders = namesOf(tree, 'folder').filter((name) => name === 'sessions' || DATED_FOLDER.test(name));
  const telling =
    folders.length > 1
      ? folders
      : folders.filter((name) => tree.files.kind(`${tree.root.treeDir}/${name}/task_plan.md`));
  return [
    ...namesOf(tree, 'file').filter((name) => SHARING_FILE.test(name)),
    ...telling.map((name) => `${name}/`),
  ];
}

function namesOf(tree: Tree, wanted: 'file' | 'folder'): string[] {
  return tree.files.list(tree.root.treeDir).flatMap(({ name, kind }) => (kind === wanted ? name : []));
}
