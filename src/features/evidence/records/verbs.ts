// Whether what the planning files say of the project is so.
import { posix } from 'node:path';
import { PanError } from '../../../error';
import { requireDocument } from '../../../planning/document';
import { donePlanCount, requirePhase } from '../../../planning/phases';
import { readSummary } from '../../../planning/summary';
import { commitAt, isRepository } from '../../../platform/git';
import { commitNamed } from '../../../platform/git-objects';
import { integer, many, optional, phaseId, text } from '../../../verb/params';
import { projectPath } from '../../../verb/path-param';
import { defineVerb } from '../../../verb/verb';
import { pathsNamed } from '../promises/project-files';
import { hashesIn, pathsIn, referenceExists } from './references';

const completeness = defineVerb({
  name: 'verify phase-completeness',
  summary: "Check that each of a phase's plans has a summary, and each summary a plan",
  effect: 'read',
  args: { phase: phaseId('The phase') },
  examples: ['verify phase-completeness 2'],
  run({ phase: id }, { tree }) {
    const phase = requirePhase(tree, id);
    const answered = new Set(phase.plans.map(({ summaryPath }) => summaryPath));
    const incomplete = phase.plans.flatMap((plan) => (plan.summaryPath ? [] : plan.id));
    const orphans = phase.summaries.flatMap((path) =>
      answered.has(path) ? [] : posix.basename(path).replace(/-?summary\.md$/i, ''),
    );
    const errors =
      phase.plans.length === 0
        ? ['The phase has no plans']
        : incomplete.length > 0
          ? [`Plans without summaries: ${incomplete.join(', ')}`]
          : [];
    return {
      complete: errors.length === 0,
      phase: phase.padded,
      plan_count: phase.plans.length,
      summary_count: donePlanCount(phase) + orphans.length,
      incomplete_plans: incomplete,
      orphan_summaries: orphans,
      errors,
      warnings: orphans.length > 0 ? [`Summaries without plans: ${orphans.join(', ')}`] : [],
    };
  },
  raw: ({ complete }) => (complete ? 'complete' : 'incomplete'),
  passes: ({ complete }) => complete,
});

const references = defineVerb({
  name: 'verify references',
  summary: 'Check that the files that a document names, with @ or in backticks, exist',
  effect: 'read',
  tree: 'optional',
  args: { file: projectPath('The document') },
  examples: ['verify references .planning/phases/02-loans/02-01-plan.md'],
  run({ file }, { tree, project }) {
    const document = requireDocument(tree, file);
    const paths = pathsIn(document);
    const missing = paths.filter((path) => !referenceExists(project, document, path));
    return {
      valid: missing.length === 0,
      found: paths.length - missing.length,
      missing,
      total: paths.length,
    };
  },
  raw: ({ valid }) => (valid ? 'valid' : 'invalid'),
  passes: ({ valid }) => valid,
});

const commits = defineVerb({
  name: 'verify commits',
  summary: 'Check that each hash names a commit of this repository',
  effect: 'read',
  tree: 'optional',
  args: { hashes: many(text('The hashes')) },
  examples: ['verify commits 3f2a91c 77b0e4d'],
  run({ hashes }, { project }) {
    if (!isRepository(project))
      throw new PanError('not_a_git_repo', `${project.dir} is not in a git repository.`, {
        remedy: 'Run this inside one.',
      });
    const isCommit = (hash: string): boolean => commitAt(project, hash) !== undefined;
    const invalid = new Set(hashes.filter((hash) => !isCommit(hash)));
    return {
      all_valid: invalid.size === 0,
      valid: hashes.filter((hash) => !invalid.has(hash)),
      invalid: [...invalid],
      total: hashes.length,
    };
  },
  raw: ({ all_valid }) => (all_valid ? 'valid' : 'invalid'),
  passes: ({ all_valid }) => all_valid,
});

const summary = defineVerb({
  name: 'verify-summary',
  summary: "Check that a summary's files and commits exist, and that its self-check did not fail",
  effect: 'read',
  tree: 'optional',
  args: { file: projectPath('The summary') },
  flags: { checkCount: optional(integer('Check only this many of its files (default: all)')) },
  examples: ['verify-summary .planning/phases/02-loans/02-01-summary.md'],
  run({ file, checkCount }, { tree, project }) {
    const document = tree.files.kind(file) === 'file' ? readSummary(tree, file) : undefined;
    // Its prose may well name a file that it deleted, so the list in its frontmatter is asked first.
    const named = document
      ? (document.keyFiles.length > 0 ? document.keyFiles : pathsIn(document)).slice(0, checkCount)
      : [];
    const missing = named.filter((path) => pathsNamed(project, path).length === 0);
    const hashes = document && isRepository(project) ? hashesIn(document) : [];
    const lost = hashes.filter((hash) => !commitNamed(project, hash));
    const errors = [
      !document && `There is no file ${file}`,
      missing.length > 0 && `Missing files: ${missing.join(', ')}`,
      lost.length > 0 && `Commits that this repository does not have: ${lost.join(', ')}`,
      document?.selfCheck === 'failed' && 'Its self-check failed',
    ].flatMap((error) => error || []);
    return {
      passed: errors.length === 0,
      checks: {
        summary_exists: document !== undefined,
        files_created: { checked: named.length, found: named.length - missing.length, missing },
        commits_exist: hashes.length > 0 && lost.length === 0,
        self_check: document?.selfCheck ?? 'not_found',
      },
      errors,
    };
  },
  raw: ({ passed }) => (passed ? 'passed' : 'failed'),
  passes: ({ passed }) => passed,
});

export const recordVerbs = [completeness, references, commits, summary];
