import { requirePhase } from '../../../planning/phases';
import { many, optional, phaseId } from '../../../verb/params';
import { projectPath } from '../../../verb/path-param';
import { defineVerb } from '../../../verb/verb';
import { phaseChanges } from '../changes/phase-changes';
import { changedSince, namedFiles, NO_BASE } from '../changes/since';
import { addedStubs } from './added-stubs';

export const verifyStubs = defineVerb({
  name: 'verify stubs',
  summary: 'Find stubs that were added to code: by default, since the last commit',
  effect: 'read',
  tree: 'optional',
  flags: {
    phase: optional(phaseId("Look at all of this phase's changes")),
    files: optional(many(projectPath('Look at these files, whole'))),
  },
  examples: ['verify stubs --gate', 'verify stubs --phase 2'],
  run({ phase, files }, context) {
    const ofPhase = phase && phaseChanges(context, requirePhase(context.tree, phase));
    const { base, paths } = files
      ? namedFiles(context, files)
      : ofPhase
        ? { base: ofPhase.base, paths: ofPhase.files.map(({ path }) => path) }
        : changedSince(context);
    const { scanned, stubs } = addedStubs(context, base, paths);
    return {
      scanned,
      findings: stubs.map(({ file, line, marker, severity, text }) => ({
        file,
        line,
        marker,
        severity,
        text,
      })),
      blocking: stubs.filter(({ severity }) => severity === 'high').length,
      total: stubs.length,
      ...(!files && !base && { not_checked: NO_BASE }),
    };
  },
  raw: ({ blocking }) => (blocking === 0 ? 'valid' : 'invalid'),
  passes: ({ blocking }) => blocking === 0,
});
