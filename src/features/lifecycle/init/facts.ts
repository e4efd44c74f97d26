// The groups of keys that the `init` verbs share. A missing tree is data to them, not an error.
import { setting } from '../../../planning/config';
import { currentMilestone } from '../../../planning/current-milestone';
import type { Phase } from '../../../planning/phases';
import type { DocumentName, Tree } from '../../../planning/tree';
import { slugify } from '../../../text/slug';
import type { ReadContext } from '../../../verb/context';
import { resolveModel } from '../models/resolve';

export type Facts = Record<string, unknown>;

export function rootFacts(tree: Tree): Facts {
  return {
    ...tree.describeRoot(),
    commit_docs: setting(tree, 'commit_docs'),
  };
}

export function treeFacts(tree: Tree): Facts {
  return { ...rootFacts(tree), planning_exists: tree.exists };
}

/** `{ checker: 'plan-checker' }` gives `checker_model`. */
export function modelFacts(context: ReadContext, agents: Readonly<Record<string, string>>): Facts {
  return Object.fromEntries(
    Object.entries(agents).map(([key, agent]) => [`${key}_model`, resolveModel(context, agent).model]),
  );
}

/** `<name>_exists` and `<name>_path` for each. */
export function documentFacts(tree: Tree, ...names: DocumentName[]): Facts {
  return Object.fromEntries(
    names.flatMap((name): [string, unknown][] => [
      [`${name}_exists`, tree.has(name)],
      [`${name}_path`, tree.documentPath(name)],
    ]),
  );
}

export function configFacts(tree: Tree): Facts {
  const path = tree.path('config.json');
  return { config_exists: tree.files.kind(path) === 'file', config_path: path };
}

export function milestoneFacts(tree: Tree): {
  milestone_version: string | null;
  milestone_name: string | null;
  milestone_slug: string | null;
} {
  const { version = null, name = null } = currentMilestone(tree) ?? {};
  return { milestone_version: version, milestone_name: name, milestone_slug: name && slugify(name) };
}

/** `number` is the phase's, padded, or the milestone's version. */
export function branchName(
  tree: Tree,
  strategy: 'phase' | 'milestone',
  number: string,
  slug: string | null | undefined,
): string {
  return setting(tree, `${strategy}_branch_template`).replace(
    /\{(phase|milestone|slug)\}/g,
    (_, name: string) => (name === 'slug' ? slug || strategy : number),
  );
}

export function phaseFacts(phase: Phase | undefined): Facts {
  return {
    phase_found: phase !== undefined,
    phase_dir: phase?.folder?.path ?? null,
    phase_number: phase?.padded ?? null,
    phase_name: phase?.name ?? null,
    phase_slug: phase?.slug ?? null,
  };
}
