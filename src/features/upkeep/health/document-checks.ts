// The documents that a tree is expected to have.
import { readDocument } from '../../../planning/document';
import { isSkeleton } from '../../../planning/flaws/state-residue';
import { foreignTree, stateAuthor } from '../../../planning/foreign-tree';
import { phaseFolders } from '../../../planning/phase-folders';
import { readRoadmap } from '../../../planning/roadmap/roadmap';
import { readState } from '../../../planning/state/state';
import { discoverTracks } from '../../../planning/tracks';
import type { DocumentName, Tree } from '../../../planning/tree';
import { plainLabel } from '../../../text/markdown';
import type { Finding } from './finding';

const PROJECT_SECTIONS = ['What This Is', 'Core Value', 'Requirements'];
const WORK_WITHOUT_PHASES = ['quick', 'todos', 'debug', 'focus', 'codebase', 'orchestration', 'tracks'];

/** Quick tasks, todos and debugging need no roadmap, and a monorepo's root may only hold its tracks. */
export function isPhaseless(tree: Tree): boolean {
  return (
    !tree.has('roadmap') &&
    !tree.has('project') &&
    phaseFolders(tree).length === 0 &&
    WORK_WITHOUT_PHASES.some((name) => tree.files.kind(tree.path(name)) === 'folder')
  );
}

export function phaselessProject(tree: Tree): Finding[] {
  if (!isPhaseless(tree)) return [];
  const hasTracks = !tree.root.track && discoverTracks(tree).length > 0;
  return [
    {
      problem: 'This tree has no phases, so it needs no project, roadmap or state.',
      remedy: hasTracks
        ? 'Check its tracks with --all-tracks.'
        : 'Run /pan:new-project if you want to plan in phases.',
    },
  ];
}

function missing(tree: Tree, name: DocumentName, remedy: string): Finding[] {
  if (tree.files.kind(tree.documentPath(name)) || isPhaseless(tree)) return [];
  return [{ path: tree.documentPath(name), problem: 'There is no such file.', remedy }];
}

export function missingProject(tree: Tree): Finding[] {
  const remedy = `Restore it from git, or write it with the sections ${PROJECT_SECTIONS.join(', ')}.`;
  return missing(tree, 'project', tree.has('roadmap') ? remedy : 'Run /pan:new-project.');
}

export function missingRoadmap(tree: Tree): Finding[] {
  return missing(tree, 'roadmap', 'Restore it from git, or run /pan:new-project to write one.');
}

export function missingState(tree: Tree): Finding[] {
  const repair = tree.has('roadmap') ? 'create-state' : undefined;
  const remedy = `${repair ? 'Run' : 'Once there is a roadmap, run'} "pan-tools state init".`;
  return missing(tree, 'state', remedy).map((finding) => ({ ...finding, repair }));
}

export function missingProjectSections(tree: Tree): Finding[] {
  const project = readDocument(tree, tree.documentPath('project'));
  if (!project) return [];
  const titles = project.sections.map(({ title }) => plainLabel(title));
  return PROJECT_SECTIONS.filter((wanted) => !titles.some((title) => title.includes(plainLabel(wanted)))).map(
    (title) => ({
      path: project.path,
      problem: `The section "${title}" is missing.`,
      remedy: `Add "## ${title}". Planners read it.`,
    }),
  );
}

export function roadmapWithoutPhases(tree: Tree): Finding[] {
  const roadmap = readRoadmap(tree);
  if (!roadmap || roadmap.phases.length > 0 || roadmap.milestones.some(({ status }) => status === 'shipped'))
    return [];
  return [
    {
      path: roadmap.path,
      problem: 'The roadmap names no phase that PAN can read.',
      remedy: 'Head each phase like "### Phase 1: Name".',
    },
  ];
}

export function stateInJson(tree: Tree): Finding[] {
  const state = readState(tree);
  if (!state || !/^\s*\{\s*"/.test(state.source)) return [];
  return [
    {
      path: state.path,
      problem: 'The state is JSON, which no verb can update.',
      remedy: 'Rename that file, then run "pan-tools state init".',
    },
  ];
}

export function skeletonState(tree: Tree): Finding[] {
  const state = readState(tree);
  if (!state || !(isSkeleton(state) || state.source.trim() === '')) return [];
  return [
    {
      path: state.path,
      problem: 'The state lacks the sections that hold the position, decisions and blockers.',
      remedy: 'Write it again from the roadmap.',
      repair: tree.has('roadmap') ? 'rebuild-state' : undefined,
    },
  ];
}

export function sharedTree(tree: Tree): Finding[] {
  const other = foreignTree(tree);
  if (!other?.coexists) return [];
  return [
    {
      problem: `${other.tool} keeps files here too: ${other.markers.join(', ')}.`,
      remedy: 'Nothing needs doing: PAN leaves them alone.',
    },
  ];
}

export function signedByGsd(tree: Tree): Finding[] {
  if (stateAuthor(tree) !== 'gsd') return [];
  return [
    {
      path: tree.documentPath('state'),
      problem: "GSD wrote this tree. PAN works in it as it is, but reads none of GSD's own settings.",
      remedy: 'If you have left GSD, run "pan-tools adopt" to preview taking the tree over.',
    },
  ];
}
