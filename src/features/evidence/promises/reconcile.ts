// Holds what a phase's plans promise against the files as they are.
import type { PhasePlanHead } from '../../../planning/plan';
import type { Place } from '../../../platform/environment';
import { lineOfKey } from '../../../text/frontmatter';
import type { Located } from '../../../text/located';
import { type ArtifactCheck, checkArtifact } from './artifacts';
import { checkKeyLink, type LinkCheck } from './key-links';

export interface Promises {
  readonly artifacts: readonly ArtifactCheck[];
  readonly links: readonly LinkCheck[];
  readonly broken: readonly Located[];
  /** What no program can check, and why. */
  readonly unchecked: readonly string[];
}

export function checkPromises(project: Place, plans: readonly PhasePlanHead[]): Promises {
  const all = plans.map((plan) => checkPlan(project, plan));
  return {
    artifacts: all.flatMap(({ artifacts }) => artifacts),
    links: all.flatMap(({ links }) => links),
    broken: all.flatMap(({ broken }) => broken),
    unchecked: all.flatMap(({ unchecked }) => unchecked),
  };
}

function checkPlan(project: Place, plan: PhasePlanHead): Promises {
  const { id, mustHaves, frontmatter } = plan;
  const artifacts = mustHaves.artifacts.map((artifact) => checkArtifact(project, artifact));
  const links = mustHaves.keyLinks.map((link) => checkKeyLink(project, link));
  const at = (key: string, value: string, message: string): Located => {
    const first = lineOfKey(frontmatter, 'must_haves', key);
    const own = plan.lines.slice(first, plan.from).find(({ text }) => text.includes(value));
    return { file: plan.path, line: own ? own.index + 1 : first, message };
  };
  return {
    artifacts,
    links,
    broken: [
      ...artifacts.flatMap(({ path, issues, passed }) =>
        passed ? [] : at('artifacts', path, `Plan ${id} promises ${path}. ${issues.join('. ')}.`),
      ),
      ...links.flatMap(({ from, to, verified, checked, detail }) =>
        verified || !checked
          ? []
          : at('key_links', from, `Plan ${id} promises a link from ${from} to ${to}. ${detail}.`),
      ),
    ],
    unchecked: [
      ...frontmatter.problems.map(
        ({ line, message }) => `${plan.path}, line ${line}, cannot be read: ${message}`,
      ),
      ...mustHaves.unstructured.map((sentence) => `plan ${id} gives "${sentence}" as a sentence`),
      ...links.flatMap(({ from, to, checked, detail }) =>
        checked ? [] : `plan ${id}, link from ${from} to ${to}: ${detail}`,
      ),
    ],
  };
}
