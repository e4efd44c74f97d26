// The gate's decision. Pure: the same evidence and settings always give the same verdict.
import { type Config, settingIn } from '../../../planning/config';
import { spell } from '../../../content/spelling';
import type { CodeEvidence } from './gather';
import type { Papers } from './papers';
import { ruleOnIntegrity, ruleOnMutation, ruleOnStubs } from './rule-on-changes';
import { ruleOnFreshness, ruleOnPromises, ruleOnTests } from './rule-on-code';
import { ruleOnFindings, ruleOnPlans, ruleOnRequirements, ruleOnVerification } from './rule-on-papers';
import type { GateVerdict, Ruling } from './verdict';

export interface GateSettings {
  readonly mode: GateVerdict['mode'];
  readonly needsVerification: boolean;
  readonly mutationFloor: number;
}

/** A model reads the answer, and one mistake can give hundreds of reasons of a kind. */
const MAX_PER_CHECK = 10;

export function gateSettings(config: Config): GateSettings {
  return {
    mode: settingIn(config, 'workflow.phase_gate'),
    needsVerification: settingIn(config, 'workflow.verifier'),
    mutationFloor: settingIn(config, 'workflow.mutation_floor'),
  };
}

export function judge(papers: Papers, code: CodeEvidence, settings: GateSettings): GateVerdict {
  const rulings = Object.entries<Ruling>({
    plans: ruleOnPlans(papers),
    requirements: ruleOnRequirements(papers),
    verification: ruleOnVerification(papers, settings.needsVerification),
    freshness: ruleOnFreshness(code, papers),
    must_haves: ruleOnPromises(code, papers),
    tests: ruleOnTests(code, papers),
    test_integrity: ruleOnIntegrity(code),
    stubs: ruleOnStubs(code),
    ...(code.mutation && { mutation: ruleOnMutation(code.mutation, settings.mutationFloor) }),
    findings: ruleOnFindings(papers),
  });
  const reasons = rulings.flatMap(([, ruling]) => ruling.reasons?.slice(0, MAX_PER_CHECK) ?? []);
  const factOf = ({ fact, reasons: own = [] }: Ruling): string =>
    own.length > MAX_PER_CHECK ? `${fact} (the first ${MAX_PER_CHECK} are listed)` : fact;
  return {
    phase: papers.phase.padded,
    mode: settings.mode,
    ok: reasons.length === 0,
    reasons: reasons.map((reason) => ({ ...reason, remedy: spell(reason.remedy) })),
    facts: Object.fromEntries(rulings.map(([check, ruling]) => [check, factOf(ruling)])),
    not_checked: rulings.flatMap(([check, { unchecked = [] }]) =>
      unchecked.slice(0, MAX_PER_CHECK).map((reason) => ({ check, reason })),
    ),
    warnings: rulings.flatMap(([, { warnings = [] }]) => warnings.slice(0, MAX_PER_CHECK)),
    failed_checks: rulings.flatMap(([check, ruling]) => (ruling.reasons?.length ? check : [])),
  };
}
