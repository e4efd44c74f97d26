// What the gate says of a phase, as far as that can be told without running a test.
import { damageFrom, orDamage, type PanError } from '../../error';
import { readConfig } from '../../planning/config';
import { donePlanCount, type Phase } from '../../planning/phases';
import type { Tree } from '../../planning/tree';
import type { ReadContext } from '../../verb/context';
import { gatherCodeEvidence } from '../evidence/gate/gather';
import { gateSettings, judge } from '../evidence/gate/judge';
import { readPapers } from '../evidence/gate/papers';
import {
  ruleOnFindings,
  ruleOnPlans,
  ruleOnRequirements,
  ruleOnVerification,
} from '../evidence/gate/rule-on-papers';
import type { GateVerdict } from '../evidence/gate/verdict';

export type GateStanding = Pick<GateVerdict, 'facts' | 'reasons' | 'failed_checks' | 'not_checked'>;

/** Every plan is done, and the gate is all that is left. */
export function awaitsGate(phase: Phase): boolean {
  return !phase.complete && phase.plans.length > 0 && donePlanCount(phase) === phase.plans.length;
}

/** The gate has something to say of it: it awaits the gate, or was closed with plans on file. */
export function hasReachedGate(phase: Phase): boolean {
  return phase.complete ? phase.plans.length > 0 : awaitsGate(phase);
}

/** The checks that read only the planning tree. They stay true of a phase however far the code has moved on. */
export function gateOnPapers(tree: Tree, phase: Phase): GateStanding | PanError {
  return orDamage(() => {
    const papers = readPapers(tree, phase);
    const rulings = Object.entries({
      plans: ruleOnPlans(papers),
      requirements: ruleOnRequirements(papers),
      verification: ruleOnVerification(papers, gateSettings(readConfig(tree)).needsVerification),
      findings: ruleOnFindings(papers),
    });
    return {
      facts: Object.fromEntries(rulings.map(([check, { fact }]) => [check, fact])),
      reasons: rulings.flatMap(([, { reasons = [] }]) => reasons),
      failed_checks: rulings.flatMap(([check, { reasons }]) => (reasons?.length ? check : [])),
      not_checked: rulings.flatMap(([check, { unchecked = [] }]) =>
        unchecked.map((reason) => ({ check, reason })),
      ),
    };
  });
}

/** The answer of `phase gate --dry-run`: every check, with the tests only if the engine has run them on this code. */
export async function wholeGate(context: ReadContext, phase: Phase): Promise<GateStanding | PanError> {
  try {
    const papers = readPapers(context.tree, phase);
    const code = await gatherCodeEvidence(context, papers, { recallOnly: true });
    return judge(papers, code, gateSettings(readConfig(context.tree)));
  } catch (error) {
    return damageFrom(error);
  }
}

export type CheckResult = 'holds' | 'fails' | 'not checked';

/** The `fact` of a check that was not made is the reason why. */
export function checksOf({
  facts,
  failed_checks,
  not_checked,
}: GateStanding): { name: string; fact: string | undefined; result: CheckResult }[] {
  return Object.entries(facts).map(([check, fact]) => ({
    name: check.replace('_', ' '),
    fact: fact === 'not checked' ? not_checked.find((one) => one.check === check)?.reason : fact,
    result: failed_checks.includes(check) ? 'fails' : fact === 'not checked' ? 'not checked' : 'holds',
  }));
}
