import type { ReadContext } from '../../../verb/context';
import type { Finding } from '../../evidence/findings/ledger';
import { type AgentStart, engineCall, type Step } from './move';

export function blocking(findings: readonly Finding[]): Finding[] {
  return findings.filter(({ severity }) => severity === 'critical' || severity === 'high');
}

export function findingLine({ id, severity, where, summary }: Finding): string {
  return `- ${id} (${severity}${where ? `, ${where}` : ''}): ${summary}`;
}

/** Where agents cannot agree, a person decides. */
export function referToUser(context: ReadContext, findings: readonly Finding[], mender: AgentStart): Step {
  const accept = engineCall(
    context,
    `findings dispose ${findings.map(({ id }) => id).join(',')} --as decision --reason "<their reason>"`,
  );
  return {
    name: 'decide_findings',
    ask: `These findings still stand after the last round that is allowed:\n${findings.map(findingLine).join('\n')}\nShould the work go on regardless, be mended once more, or stop here?`,
    after: `To go on, run \`${accept}\`. To mend, start ${mender.agent} with their guidance and this prompt: ${mender.prompt}`,
  };
}
