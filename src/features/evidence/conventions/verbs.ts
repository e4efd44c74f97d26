import { withPlace } from '../../../text/located';
import { languageOf } from '../../../text/source-code';
import { counted } from '../../../text/wording';
import { decimal, many, optional, text, withDefault } from '../../../verb/params';
import { projectPath } from '../../../verb/path-param';
import { defineVerb } from '../../../verb/verb';
import { changedLines } from '../changes/changed-lines';
import { changedSince, namedFiles } from '../changes/since';
import { findDrift, readRules } from './rules';

export const driftCheck = defineVerb({
  name: 'drift-check',
  summary: "Find changed lines that use what the project's conventions or instruction files forbid",
  effect: 'read',
  tree: 'optional',
  flags: {
    since: optional(text('Look at what changed since this commit (default: HEAD)')),
    files: optional(many(text('Look at these files, whole; commas may separate them'))),
    threshold: withDefault(decimal('The share of files with a violation above which it fails'), 0.5),
  },
  examples: ['drift-check --since HEAD~3 --raw'],
  run({ since, files, threshold }, context) {
    const site = { name: '--files', dir: context.dir, root: context.tree.root };
    const named =
      files && many(projectPath('')).parse(files.flatMap((word) => word.split(',')).filter(Boolean), site);
    const { base, paths } = named ? namedFiles(context, named) : changedSince(context, since);
    const rules = readRules(context.tree);
    const changed = changedLines(context.project, base, paths.filter(languageOf));
    const violations = changed.flatMap((file) => findDrift(file, rules));
    const share = new Set(violations.map(({ file }) => file)).size / Math.max(changed.length, 1);
    return {
      drift_score: Math.ceil(share * 100) / 100,
      verdict: share === 0 ? 'clean' : share <= 0.2 ? 'low' : share <= 0.5 ? 'medium' : 'high',
      passed: share <= threshold,
      threshold,
      violations,
      violation_count: violations.length,
      files_checked: changed.length,
      conventions_loaded: rules.length,
    };
  },
  raw: ({ verdict, violations, files_checked, conventions_loaded }) =>
    [
      `Drift: ${verdict}. ${counted(violations.length, 'violation')} of ${counted(conventions_loaded, 'rule')} in ${counted(files_checked, 'file')}.`,
      ...violations.map(withPlace),
    ].join('\n'),
  passes: ({ passed }) => passed,
});
