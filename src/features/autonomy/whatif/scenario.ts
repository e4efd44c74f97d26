// A what-if: another way to build a phase, tried in a checkout that is thrown away.
import type { Phase } from '../../../planning/phases';
import { askGit, commitAt } from '../../../platform/git';
import { sha256 } from '../../../platform/hash';
import { slugify } from '../../../text/slug';
import type { ReadContext } from '../../../verb/context';
import { phaseBase } from '../../evidence/changes/base';
import { requireHead } from '../../repo/checkout';

export const WHATIF_PREFIX = 'pan-whatif/';
/** Where the agent leaves its comparison, in the worktree. */
export const COMPARISON_FILE = 'whatif-comparison.json';
const MAX_SLUG = 40;

export interface Scenario {
  readonly phase: Phase;
  readonly words: string;
  readonly slug: string;
  readonly branch: string;
}

export function scenarioOf(phase: Phase, words: string): Scenario {
  const whole = slugify(words);
  // Two long scenarios may begin alike, and must not share a report.
  const start = Array.from(whole).slice(0, MAX_SLUG).join('');
  const slug = whole && start === whole ? whole : slugify(`${start} ${sha256(words).slice(0, 6)}`);
  return { phase, words, slug, branch: WHATIF_PREFIX + slugify(`${phase.padded} ${slug}`) };
}

/** A phase that has begun is replayed from where it began, so that both ways start level. */
export function startingPoint(context: ReadContext, phase: Phase): string {
  const head = requireHead(context.project);
  const base = phaseBase(context, phase);
  return (base && commitAt(context.project, base)) ?? head;
}

/** What git counts in the trial, committed or not, beside the plan and the comparison. */
export function trialSize(site: ReadContext, base: string): string | undefined {
  const besides = [site.tree.root.treeDir, COMPARISON_FILE].map((path) => `:(exclude,literal)${path}`);
  return askGit(site.project, 'diff', '--shortstat', base, '--', '.', ...besides)?.trim();
}
