// What `ci check` asks of a planning tree, apart from the gate.
import { unlessDamaged } from '../../../error';
import { type Config, parseConfig, readConfig, settingIn } from '../../../planning/config';
import type { SettingName } from '../../../planning/config-keys';
import { allPhases, type Phase } from '../../../planning/phases';
import { readPhasePlans } from '../../../planning/plan';
import type { Tree } from '../../../planning/tree';
import { git, literalPath, splitOnNul } from '../../../platform/git';
import { lineNumberAt } from '../../../text/lines';
import { counted } from '../../../text/wording';
import type { ReadContext } from '../../../verb/context';
import { type Check, errorsIn, type Finding } from '../../evidence/formats/check-report';
import { planSetProblems } from '../../evidence/plans/plan-set';
import { allOf, type Problems } from '../../evidence/plans/problems';
import { reviewFocusProblems } from '../../evidence/plans/review-focus';
import { structureProblems } from '../../evidence/plans/structure';
import { diagnose } from '../../upkeep/health/diagnose';
import type { Change } from './change';
import { treeAt } from './tree-at';

const GATE_SETTINGS = [
  'workflow.phase_gate',
  'workflow.verifier',
  'workflow.test_command',
  'workflow.test_report',
  'workflow.test_timeout',
  'workflow.mutation_gate',
  'workflow.mutation_floor',
] satisfies SettingName[];

/** The defaults, where the base has no settings that can be read. */
export function configOfBase(context: ReadContext, { tip }: Change): Config {
  return (
    unlessDamaged(() => readConfig(treeAt(context, tip))) ??
    parseConfig(context.tree.path('config.json'), undefined)
  );
}

export function checkSettings(context: ReadContext, change: Change): Check {
  const [config, before] = [
    readConfig(context.tree),
    configOfBase(context, { ...change, tip: change.start }),
  ];
  const { path: file, source = '' } = config;
  const shown = (of: Config, key: SettingName): string => JSON.stringify(settingIn(of, key));
  const findings = GATE_SETTINGS.filter((key) => shown(config, key) !== shown(before, key)).map(
    (key): Finding => ({
      code: 'gate_setting_changed',
      severity: 'warning',
      file,
      line: lineNumberAt(source, Math.max(source.indexOf(`${key.replace('workflow.', '')}"`), 0)),
      message: `This change sets ${key} to ${shown(config, key)}, from ${shown(before, key)}. It is itself held to the settings of ${change.ref}.`,
    }),
  );
  return { name: 'gate settings', fact: `taken from ${change.ref}`, findings };
}

export function checkHealth(tree: Tree): Check {
  const { issues, notChecked } = diagnose(tree, { everyFile: true });
  const findings = issues.flatMap(({ level, code, problem, remedy, path, line = 1 }): Finding | [] =>
    level === 'info'
      ? []
      : { code, severity: level, message: problem, remedy, file: path ?? tree.root.treeDir, line },
  );
  return {
    name: 'health',
    fact: errorsIn(findings).length > 0 ? 'broken' : findings.length > 0 ? 'degraded' : 'healthy',
    findings,
    unchecked: notChecked.length > 0 ? [`${notChecked.join(', ')} need a file that cannot be read`] : [],
  };
}

/** The plans that the change adds or edits. One that was only renumbered is neither. */
export function checkNewPlans({ project, tree }: ReadContext, { start }: Change): Check {
  const diff = ['diff', '-z', '--name-only', '--relative', '--find-renames=90%', '--diff-filter=AM'];
  const written = new Set(splitOnNul(git(project, ...diff, start, '--', literalPath(tree.root.treeDir))));
  const phases = allPhases(tree).filter(({ plans }) => plans.some(({ path }) => written.has(path)));
  const count = phases.flatMap(({ plans }) => plans).filter(({ path }) => written.has(path)).length;
  return {
    name: 'new plans',
    fact: count > 0 ? `${counted(count, 'plan')} added or edited` : 'none added',
    findings: phases.flatMap((phase) => planFindings(tree, phase, written)),
  };
}

function planFindings(tree: Tree, phase: Phase, written: ReadonlySet<string>): Finding[] {
  const plans = readPhasePlans(tree, phase);
  const own = plans.filter(({ path }) => written.has(path));
  const findings = (
    code: string,
    { errors, warnings }: Problems,
    fileOf: (message: string) => string,
  ): Finding[] =>
    [...errors, ...warnings].map((message, index) => ({
      code,
      severity: index < errors.length ? 'error' : 'warning',
      message,
      file: fileOf(message),
      line: 1,
    }));
  const ofEach = own.flatMap((plan) => {
    const structure = structureProblems(plan);
    // A plan that has been carried out is history, and one without a Review Focus can still be carried out.
    const weighed = plan.summaryPath
      ? { errors: [], warnings: structure.errors }
      : allOf([structure, { errors: [], warnings: reviewFocusProblems(plan).errors }]);
    return findings('plan_invalid', weighed, () => plan.path);
  });
  const named = (message: string): string =>
    (plans.find(({ id }) => message.includes(id)) ?? own[0])?.path ?? '';
  return phase.complete
    ? ofEach
    : [...ofEach, ...findings('plan_set_invalid', planSetProblems(tree, phase, plans), named)];
}
