import { join } from 'node:path';
import { PanError } from '../../error';
import { readConfig } from '../../planning/config';
import { requireRoadmap } from '../../planning/roadmap/roadmap';
import { appendText, readText, replaceFile } from '../../platform/files';
import { askGit } from '../../platform/git';
import { normalized } from '../../text/lines';
import { slugify } from '../../text/slug';
import { integer, optional, text, toggle, withDefault } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { formatFlag, renderAs } from '../evidence/formats/render';
import { asPlainText } from '../evidence/formats/text';
import { detectSuites, discoverSuites } from '../evidence/testing/detect';
import { checkChange, ciAnswer } from './ci/check';
import { engineSource } from './ci/engine-source';
import { independentPhases } from './ci/matrix';
import { toolchainSteps } from './ci/toolchains';
import { workflowText } from './ci/workflow';

/** GitHub starts no more jobs from one matrix. */
const MAX_JOBS = 256;

const check = defineVerb({
  name: 'ci check',
  summary: 'Gate each phase that a change marks complete, and check its new plans, the health and the links',
  effect: 'external',
  flags: {
    base: optional(
      text("What the change is to be merged into (default: the pull request's target, or main)"),
    ),
    format: formatFlag,
    allowForced: toggle('Accept the reasons that "phase complete --force" overrode'),
  },
  examples: ['ci check --raw', 'ci check --base origin/main --format markdown'],
  async orchestrate({ base, format, allowForced }, context) {
    const result = await checkChange(context, base, allowForced);
    const summaryFile = format === 'github' && !context.dryRun && context.env.GITHUB_STEP_SUMMARY;
    if (summaryFile)
      appendText(summaryFile, renderAs('markdown', undefined, result.report, context.project) ?? '');
    // These go to a file, and the job's log should still say why it failed.
    if (format === 'sarif' || format === 'junit') context.notify(asPlainText(result.report));
    return result;
  },
  json: ciAnswer,
  raw: ({ report }) => asPlainText(report),
  render: (result, { format }, project) => renderAs(format, ciAnswer(result), result.report, project),
  passes: ({ report }) => report.ok,
  alwaysGates: true,
});

const init = defineVerb({
  name: 'ci init',
  summary: 'Write a GitHub Actions workflow that runs "ci check" on every pull request',
  effect: 'write',
  flags: {
    from: optional(text('The git URL or tarball that the job installs PAN from')),
    force: toggle('Replace the workflow even if it has been edited'),
  },
  examples: ['ci init', 'ci init --from ./tools/pan-wizard.tgz --dry-run'],
  orchestrate({ from, force }, { project, tree, transact, dryRun }) {
    const [up = '', prefix = ''] =
      askGit(project, 'rev-parse', '--show-cdup', '--show-prefix')?.split('\n') ?? [];
    const path = `${up}.github/workflows/${['pan', slugify(prefix)].filter(Boolean).join('-')}.yml`;
    const source = engineSource(project, from);
    const dirs = [...detectSuites(project, readConfig(tree)), ...discoverSuites(project)].map(
      ({ dir }) => dir,
    );
    const workflow = workflowText(source, toolchainSteps(tree.files, prefix, dirs), prefix);
    const present = readText(join(project.dir, path), path);
    const written = normalized(present ?? '') !== workflow;
    if (written && present !== undefined && !force)
      throw new PanError(
        'workflow_exists',
        `${path} is already there, and differs from what this would write.`,
        {
          remedy: 'See the difference with --force --dry-run, and replace the file with --force.',
        },
      );
    // GitHub reads workflows at the repository's root only, and a transaction cannot reach above the project.
    if (written && up && !dryRun) replaceFile(join(project.dir, path), workflow);
    if (written && !up) transact(({ files }) => files.write(path, workflow));
    return { written, path, engine: source, workflow };
  },
  raw: ({ written, path }) =>
    written
      ? `Wrote ${path}. Read its install steps, commit it, and make its job a required check.`
      : `${path} is up to date.`,
});

const matrix = defineVerb({
  name: 'ci matrix',
  summary: 'Print the phases that can be built side by side now, as a job matrix',
  effect: 'read',
  flags: {
    max: withDefault(integer('The most jobs', 1), MAX_JOBS),
    explain: toggle('Also say why each other open phase has to wait'),
  },
  examples: ['ci matrix --raw', 'ci matrix --max 3 --explain'],
  run({ max, explain }, { tree }) {
    requireRoadmap(tree);
    const { jobs, waiting } = independentPhases(tree, max);
    // Any further key would be read as a dimension of the matrix.
    return { include: jobs, ...(explain && { waiting }) };
  },
  raw: ({ include }) => JSON.stringify({ include }),
});

export const verbs = [check, init, matrix];
