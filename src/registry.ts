import type { VerbSource } from './verb/lookup';
import type { Verb } from './verb/verb';

/**
 * The first word of a verb, and the modules that hold verbs starting with it. Each exports `verbs`. They are
 * loaded on demand and in order, so the everyday ones come first.
 */
const MODULES: Readonly<Record<string, readonly string[]>> = {
  bus: ['evidence/bus-verbs'],
  commit: ['repo/commit-verbs'],
  debug: ['evidence/debug-verbs'],
  'drift-check': ['evidence/verify-verbs'],
  findings: ['evidence/findings-verbs'],
  phase: ['evidence/gate-verbs', 'lifecycle/phase/complete-verbs'],
  research: ['evidence/research-verbs'],
  review: ['evidence/review-verbs'],
  'review-deep': ['evidence/review-verbs'],
  test: ['evidence/test-verbs'],
  uat: ['evidence/uat-verbs'],
  verify: ['evidence/verify-verbs'],
  'verify-summary': ['evidence/verify-verbs'],
  doctor: ['upkeep/doctor-verbs'],
  help: ['upkeep/about-verbs'],
  undo: ['upkeep/undo-verbs'],
  memory: ['upkeep/doctor-verbs'],
  patches: ['upkeep/doctor-verbs'],
  update: ['upkeep/doctor-verbs'],
  validate: ['upkeep/doctor-verbs'],
  version: ['upkeep/about-verbs'],
};

function load(module: string): readonly Verb[] {
  return (require(`./features/${module}`) as { verbs: readonly Verb[] }).verbs;
}

export const registry: VerbSource = {
  *startingWith(word) {
    for (const module of Object.hasOwn(MODULES, word) ? (MODULES[word] ?? []) : []) yield load(module);
  },
  all() {
    const modules = new Set(Object.values(MODULES).flat());
    return [...modules].flatMap(load).sort((a, b) => (a.name < b.name ? -1 : 1));
  },
};
