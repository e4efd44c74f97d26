// Raises one dependency in a throwaway checkout, tests it there, and leaves a branch.
import { delimiter, join } from 'node:path';
import { PanError } from '../../../error';
import { readConfig } from '../../../planning/config';
import { onWindows, type Place } from '../../../platform/environment';
import { readText, writeFile } from '../../../platform/files';
import { askGit, git } from '../../../platform/git';
import { DiskView } from '../../../store/view';
import { groupBy } from '../../../text/groups';
import { slugify } from '../../../text/slug';
import { counted } from '../../../text/wording';
import type { OutsideContext } from '../../../verb/context';
import { detectSuites } from '../../evidence/testing/detect';
import { describeRun, firstFew, judgeRun, type RunDescription } from '../../evidence/testing/judge-run';
import { failingIds, runSettings, runSuites, type TestRun } from '../../evidence/testing/run-suites';
import { branchTip, changeWithGit } from '../../repo/checkout';
import { redact } from '../../repo/redaction';
import type { Project } from '../catalog/catalog';
import { readGitFacts } from '../catalog/git-facts';
import { outsideAnyRepository } from '../catalog/repository';
import { rootTree } from '../trees';
import { type InUse, releasesInUse } from './in-use';
import { type Raising, raisingOf, SCRIPTS_OFF } from './raising';
import { chooseTarget, type Wish } from './target';
import { inThrowaway, missingProgram, runSteps, type Step, type StepFailure } from './throwaway';

interface Outcome {
  readonly verdict: 'verified' | 'unverified' | 'failed' | 'current' | 'planned';
  readonly reason: string;
  readonly excerpt?: string;
  readonly tests?: RunDescription;
  readonly branch?: string;
}

export interface Upgrade extends Outcome {
  readonly package: string;
  readonly from: string;
  readonly to: string | null;
  readonly advisory: string | null;
  readonly warnings: readonly string[];
}

interface Job {
  readonly context: OutsideContext;
  readonly project: Place;
  readonly release: InUse;
  readonly to: string;
  readonly raising: Raising;
  readonly branch: string;
  readonly advisory: string | null;
  readonly seconds: number;
  readonly inCopy: <T>(action: (copy: Place) => Promise<T>) => Promise<T>;
}

function installSteps({ release, raising }: Job, raises: boolean): Step[] {
  const steps = release.required.flatMap(({ folder }) => raising.install(folder, raises));
  return [...new Map(steps.map((step) => [`${step.dir}\0${step.command}`, step])).values()];
}

function install(job: Job, copy: Place, raises: boolean): Promise<StepFailure | undefined> {
  return runSteps(
    job.context,
    { ...copy, env: { ...copy.env, ...SCRIPTS_OFF } },
    installSteps(job, raises),
    job.seconds,
  );
}

/** As if the new virtual environment were activated. uv has not installed the project itself, which would run its build. */
function inEnvironment({ dir, env }: Place, dirs: readonly string[]): Place {
  const below = (...parts: string[]): string[] => dirs.map((each) => join(dir, each, ...parts));
  const path = [...below('.venv', onWindows ? 'Scripts' : 'bin'), env.PATH ?? env.Path].join(delimiter);
  return {
    dir,
    env: { ...env, [env.Path ? 'Path' : 'PATH']: path, PYTHONPATH: below('src').join(delimiter) },
  };
}

/** The suites of the folders that use the package. Others were not installed, and would fail for that alone. */
async function runTests({ context, project, release }: Job, copy: Place): Promise<TestRun | undefined> {
  const config = readConfig(rootTree(project.dir));
  const dirs = release.required.map(({ folder }) => folder.dir);
  const source = { npm: 'package.json', pypi: 'pytest', golang: 'go.mod', cargo: 'Cargo.toml' }[
    release.ecosystem as string
  ];
  const suites = detectSuites(copy, config).filter(
    (suite) =>
      [source, 'config', 'Makefile'].includes(suite.source) &&
      (suite.dir === '' || dirs.includes('') || dirs.includes(suite.dir)),
  );
  return suites.length > 0
    ? runSuites(
        release.ecosystem === 'pypi' ? inEnvironment(copy, dirs) : copy,
        suites,
        runSettings(config),
        context.showProgress,
      )
    : undefined;
}

/** As at the gate, a test that failed before is not held against the change. */
async function judge(job: Job, run: TestRun | undefined): Promise<Outcome> {
  if (!run || run.fault?.kind === 'no_tests')
    return {
      verdict: 'unverified',
      reason: 'The project has no tests, so nobody has checked that it still works.',
    };
  const tests = describeRun(run);
  const before =
    tests.status === 'failed'
      ? await job.inCopy(async (copy) =>
          (await install(job, copy, false)) ? undefined : runTests(job, copy),
        )
      : undefined;
  const { problem, preexisting } = judgeRun(run, before ? failingIds(before) : []);
  if (!problem) {
    const passed =
      tests.passed === null ? `"${run.command}" passed` : `${counted(tests.passed, 'test')} passed`;
    return {
      verdict: 'verified',
      reason: `${passed}.${preexisting.length > 0 ? ` Failing before it too: ${firstFew(preexisting)}.` : ''}`,
      tests,
    };
  }
  const excerpt = redact(run.excerpt, job.context.env);
  return before?.fault || before?.report?.passed === 0
    ? {
        verdict: 'unverified',
        reason: `${problem} The tests do not work without the upgrade either, so they prove nothing.`,
        tests,
        excerpt,
      }
    : { verdict: 'failed', reason: problem, tests, excerpt };
}

async function attemptUpgrade(job: Job, copy: Place): Promise<Outcome> {
  const { project, release, to, raising, branch, advisory } = job;
  const manifests = [...groupBy(release.required, ({ file }) => join(copy.dir, file))].map(
    ([file, required]) => ({ file, required, source: readText(file) }),
  );
  for (const edit of raising.edits) {
    for (const { file, required, source } of manifests)
      if (source) writeFile(file, required.reduce(edit, source));
    const failure = await install(job, copy, true);
    if (failure) return { verdict: 'failed', ...failure };
  }
  // Staged before the tests run, so that nothing they write gets into the commit.
  git(copy, 'add', '--update');
  if (!git(copy, 'diff', '--cached', '--name-only'))
    return { verdict: 'failed', reason: `No committed file changed, so ${release.name} was not raised.` };
  const outcome = await judge(job, await runTests(job, copy));
  if (outcome.verdict === 'failed') return outcome;

  // A range may let the package manager take a later version than the one that was asked for.
  const taken = releasesInUse(new DiskView(copy.dir)).releases.find(
    ({ name, required }) =>
      name === release.name && required.some(({ file }) => file === release.required[0]?.file),
  )?.version;
  const isOther = taken !== undefined && taken.replace(/^v/, '') !== to.replace(/^v/, '');
  const reason =
    outcome.reason + (isOther ? ` The package manager took ${taken}, which the range allows.` : '');
  const identity = ['user.name', 'user.email'].flatMap((key) => {
    const value = askGit(project, 'config', key);
    return value ? ['-c', `${key}=${value}`] : [];
  });
  const body = `${advisory ? `Closes ${advisory}. ` : ''}Installed without install scripts. ${outcome.verdict === 'verified' ? 'Verified' : 'Not verified'}: ${reason}`;
  const subject = `chore(deps): upgrade ${release.name} from ${release.version} to ${isOther ? taken : to}`;
  changeWithGit(
    copy,
    ...identity,
    '-c',
    'core.hooksPath=.git/no-hooks',
    'commit',
    '--quiet',
    '-m',
    subject,
    '-m',
    body,
  );
  const from = git(copy, 'rev-parse', '--absolute-git-dir');
  changeWithGit(
    project,
    'fetch',
    '--quiet',
    '--no-tags',
    '--no-write-fetch-head',
    '--no-recurse-submodules',
    from,
    `HEAD:refs/heads/${branch}`,
  );
  return { ...outcome, reason, branch };
}

export async function upgrade(
  context: OutsideContext,
  record: Project,
  wish: Wish & { readonly force: boolean; readonly seconds: number },
): Promise<Upgrade> {
  const project = { dir: record.path, env: outsideAnyRepository(context.env) };
  const facts = await readGitFacts(project);
  const head = facts?.head;
  if (!facts || !head)
    throw new PanError('not_a_git_repo', `${record.slug} has no commit to branch from.`, {
      remedy: 'Commit the project first.',
    });
  if (facts.uncommitted > 0)
    throw new PanError(
      'uncommitted_changes',
      `${record.slug} has ${counted(facts.uncommitted, 'uncommitted change')}, which the tests would not see.`,
      {
        remedy: 'Commit or stash them first.',
      },
    );
  const { release, to, warnings, ...target } = await chooseTarget(context, project, wish);
  const about = {
    package: release.name,
    from: release.version,
    to: to ?? null,
    advisory: target.advisory?.id ?? null,
    warnings,
  };
  if (!to) return { ...about, verdict: 'current', reason: 'There is no version to go to.' };

  const branch = `upgrade/${slugify(release.name)}-${to.replace(/[^\w-]+/g, '.')}`;
  if (branchTip(project, branch))
    throw new PanError('branch_exists', `The branch ${branch} is already there.`, {
      remedy: 'Merge it, or delete it first.',
    });
  if (record.failed_upgrades?.includes(`${release.name}@${to}`) && !wish.force)
    throw new PanError(
      'upgrade_failed_before',
      `${release.name} ${to} has already failed in ${record.slug}.`,
      { remedy: 'Add --force to try it again.' },
    );
  const inCopy: Job['inCopy'] = (action) => inThrowaway(project, facts, head, action);
  const job = {
    context,
    project,
    release,
    to,
    raising: raisingOf(release, to),
    branch,
    advisory: about.advisory,
    seconds: wish.seconds,
    inCopy,
  };
  const steps = installSteps(job, true);
  const missing = missingProgram(project, steps);
  if (missing)
    throw new PanError('no_toolchain', `${missing} is not on the PATH.`, { remedy: 'Install it first.' });
  if (!context.dryRun) return { ...about, ...(await inCopy((copy) => attemptUpgrade(job, copy))) };
  return {
    ...about,
    verdict: 'planned',
    reason: `It would run ${[...steps.map(({ command }) => `"${command}"`), 'the tests'].join(', ')}, and leave the branch ${branch}.`,
  };
}
