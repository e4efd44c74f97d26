// The upper-case names that GSD and older PANs give their files, and PAN's own for them.
import { posix } from 'node:path';

const TOP_LEVEL = /^(?:PROJECT|REQUIREMENTS|ROADMAP|STATE|MILESTONES|(?:STATE|ROADMAP)-HISTORY)\.md$/;
const OF_A_MILESTONE = /^(v?\d[\w.-]*?-)(ROADMAP|REQUIREMENTS|MILESTONE-AUDIT)\.md$/;
const PHASE_KINDS =
  'PLAN|SUMMARY|CONTEXT|RESEARCH|VERIFICATION|UAT|VALIDATION|REVIEW|DESIGN|PLAN-CHECK|ROADMAP-SLICE';
// A word in capitals before the kind makes it another kind of file: 03-UI-REVIEW.md.
const OF_A_PHASE = new RegExp(
  String.raw`^(?!.*[A-Z]{2}.*-(?:${PHASE_KINDS})\.md$)([A-Za-z]?\d.*-)?(${PHASE_KINDS})\.md$`,
);

function lowered(name: string, pattern: RegExp): string | undefined {
  const [, stem = '', kind] = pattern.exec(name) ?? [];
  return kind && `${stem}${kind.toLowerCase()}.md`;
}

/** The name that PAN gives the file at this path within a tree. Undefined if it has it, or is the user's own. */
export function lowerCaseName(pathInTree: string): string | undefined {
  const name = posix.basename(pathInTree);
  const folder = posix.dirname(pathInTree);
  if (folder === '.') return TOP_LEVEL.test(name) ? name.toLowerCase() : lowered(name, OF_A_MILESTONE);
  if (folder === 'milestones') return lowered(name, OF_A_MILESTONE);
  if (folder === 'research' || folder === 'codebase')
    return /^[A-Z]+\.md$/.test(name) && name !== 'README.md' ? name.toLowerCase() : undefined;
  const isPhaseFolder = /^(?:phases|quick|milestones\/[^/]+-phases)\/[^/]+$/.test(folder);
  return isPhaseFolder ? lowered(name, OF_A_PHASE) : undefined;
}

/** For a name that is only ever a planning file's, wherever it is mentioned: 03-01-PLAN.md, but not PLAN.md. */
export function lowerCaseOfNumbered(name: string): string | undefined {
  return /^[A-Za-z]?\d/.test(name) ? (lowered(name, OF_A_PHASE) ?? lowered(name, OF_A_MILESTONE)) : undefined;
}
