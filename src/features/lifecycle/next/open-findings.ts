import { isSerious } from '../../../planning/finding-terms';
import type { Phase } from '../../../planning/phases';
import type { Tree } from '../../../planning/tree';
import type { ReadContext } from '../../../verb/context';
import { type Finding, isOpen, phaseFindings } from '../../evidence/findings/ledger';
import { type AgentStart, engineCall, type Step } from './move';

export function blocking(findings: readonly Finding[]): Finding[] {
  return findings.filter(isSerious);
}

/** The checkers' notes were about plans and designs that have been built since. */
export function isAboutCode({ agent }: Finding): boolean {
  return agent !== 'pan-plan-checker' && agent !== 'pan-design-checker';
}

export function openCodeFindings(tree: Tree, phase: Phase): Finding[] {
  return phaseFindings(tree, phase).findings.filter((finding) => isOpen(finding) && isAboutCode(finding));
}

export function findingLine({ id, severity, where, summary }: Finding): string {
  return `- ${id} (${severity}${where ? `, ${where}` : ''}): ${summary}`;
}

function acceptance(context: ReadContext, findings: readonly Finding[]): string {
  const ids = findings.map(({ id }) => id).join(',');
  return engineCall(context, `findings dispose ${ids} --as decision --reason '<their reason>'`);
}

/** Where agents cannot agree in the rounds that they are allowed, a person decides. */
export function referToUser(context: ReadContext, findings: readonly Finding[], mender: AgentStart): Step {
  return {
    name: 'decide_findings',
    ask: `These findings still stand after the last round that is allowed:\n${findings.map(findingLine).join('\n')}\nShould the work go on regardless, be mended once more, or stop here?`,
    after: `To go on, run \`${acceptance(context, findings)}\`. To mend, start ${mender.agent} with their guidance and this prompt: ${mender.prompt}`,
  };
}

export function settleObjection(
  context: ReadContext,
  phase: Phase,
  findings: readonly Finding[],
  objection: string,
): Step {
  const uphold = engineCall(context, `plan answer ${phase.number} --text '<their answer>'`);
  return {
    name: 'decide_findings',
    ask: `The reviewer found:\n${findings.map(findingLine).join('\n')}\nThe executor objects: ${objection}\nWho is right?`,
    after: `If the executor is, run \`${acceptance(context, findings)}\`, with only the ids that the user lets pass. If the reviewer is, run \`${uphold}\`.`,
  };
}
