import { badge, code, detailed, dotted, notice, prose, table, type Tone } from '../../../page/components';
import type { Content } from '../../../page/html';
import type { Severity } from '../../../planning/finding-terms';
import type { Finding, Findings } from '../../evidence/findings/ledger';

const TONES: Readonly<Record<Severity, Tone>> = {
  critical: 'bad',
  high: 'bad',
  medium: 'warn',
  low: 'quiet',
  info: 'quiet',
};

export function findingsTable(label: string, findings: readonly Finding[], shown: number): Content {
  const about = ({ where, phase, agent, id, status, disposal }: Finding): Content =>
    dotted(
      status !== 'open' && [status, disposal?.reason].filter(Boolean).join(': '),
      where && code(where),
      `phase ${phase}`,
      agent,
      code(id),
    );
  return table({
    label,
    rows: findings,
    shown,
    columns: [
      {
        title: 'Severity',
        cell: ({ severity, status }) => badge(severity, status === 'open' ? TONES[severity] : 'quiet'),
      },
      { title: 'Finding', kind: 'text', cell: (finding) => detailed(prose(finding.summary), about(finding)) },
    ],
  });
}

export function unreadableLines([first, ...more]: Findings['malformed']): Content {
  const others = more.length > 0 ? ` Nor can ${more.length} more.` : '';
  return (
    first &&
    notice(
      'bad',
      `${first.file}, line ${first.line}, cannot be read: ${first.problem}.${others}`,
      'It may hide an open finding. Mend the line, or restore it from git.',
    )
  );
}
