import { PanError } from '../../../error';
import { requirePhase } from '../../../planning/phases';
import { type Plan, readPhasePlans, readPlan } from '../../../planning/plan';
import { readPhaseVerification } from '../../../planning/verification';
import { phaseId } from '../../../verb/params';
import { projectPath } from '../../../verb/path-param';
import { defineVerb } from '../../../verb/verb';
import { checkArtifact } from './artifacts';
import { checkKeyLink } from './key-links';
import { checkPromises } from './reconcile';

/** Scripts expect an `error` with exit 0 here: a plan need not declare any. */
function noneDeclared({ path, frontmatter }: Plan, key: string): { error: string; path: string } {
  const [problem] = frontmatter.problems;
  if (!problem) return { error: `No must_haves.${key} found in frontmatter`, path };
  throw new PanError('frontmatter_invalid', `${path}, line ${problem.line}: ${problem.message}.`, {
    remedy: 'Mend that line.',
    data: { file: path, line: problem.line },
  });
}

const artifacts = defineVerb({
  name: 'verify artifacts',
  summary: "Check that the files in a plan's must_haves exist, and hold and export what it promises",
  effect: 'read',
  tree: 'optional',
  args: { plan: projectPath("The plan's file") },
  examples: ['verify artifacts .planning/phases/02-loans/02-01-plan.md'],
  run({ plan: path }, { tree, project }) {
    const plan = readPlan(tree, path);
    const checks = plan.mustHaves.artifacts.map((artifact) => checkArtifact(project, artifact));
    const passed = checks.filter((check) => check.passed).length;
    const counts = { all_passed: passed === checks.length, passed, total: checks.length, artifacts: checks };
    return { ...(checks.length === 0 && noneDeclared(plan, 'artifacts')), ...counts };
  },
  raw: ({ all_passed }) => (all_passed ? 'valid' : 'invalid'),
  passes: ({ all_passed }) => all_passed,
});

const keyLinks = defineVerb({
  name: 'verify key-links',
  summary: "Check that the links in a plan's must_haves are wired in code, not only in comments",
  effect: 'read',
  tree: 'optional',
  args: { plan: projectPath("The plan's file") },
  examples: ['verify key-links .planning/phases/02-loans/02-01-plan.md'],
  run({ plan: path }, { tree, project }) {
    const plan = readPlan(tree, path);
    const links = plan.mustHaves.keyLinks.map((link) => checkKeyLink(project, link));
    const verified = links.filter((link) => link.verified).length;
    const counts = { all_verified: verified === links.length, verified, total: links.length, links };
    return { ...(links.length === 0 && noneDeclared(plan, 'key_links')), ...counts };
  },
  raw: ({ all_verified }) => (all_verified ? 'valid' : 'invalid'),
  passes: ({ all_verified }) => all_verified,
});

const reconcile = defineVerb({
  name: 'verify reconcile',
  summary: "Check a verification that claims a pass against every must_have of the phase's plans",
  effect: 'read',
  args: { phase: phaseId('The phase') },
  examples: ['verify reconcile 2'],
  run({ phase: id }, { tree, project }) {
    const phase = requirePhase(tree, id);
    const status = readPhaseVerification(tree, phase)?.status;
    const promises = checkPromises(project, readPhasePlans(tree, phase));
    const broken = promises.broken.map(({ message }) => message);
    const links = promises.links.filter(({ checked }) => checked);
    const contradictions = status === 'passed' ? broken : [];
    return {
      phase: phase.padded,
      found: true,
      verification_status: status ?? null,
      claims_pass: status === 'passed',
      mechanical_signals: promises.artifacts.length + links.length,
      artifacts: {
        total: promises.artifacts.length,
        passed: promises.artifacts.filter(({ passed }) => passed).length,
      },
      key_links: { total: links.length, verified: links.filter(({ verified }) => verified).length },
      contradictions,
      reconciled: contradictions.length === 0,
      ...(status !== 'passed' && { broken }),
      not_checked: promises.unchecked,
    };
  },
  raw: ({ reconciled }) => (reconciled ? 'valid' : 'invalid'),
  passes: ({ reconciled }) => reconciled,
  alwaysGates: true,
});

export const promiseVerbs = [artifacts, keyLinks, reconcile];
