// The four figures at the top of a phase's report.
import { figure, type Stat, type Tone } from '../../../page/components';
import type { Panel } from '../../../page/panels';
import { donePlanCount } from '../../../planning/phases';
import { readPhaseVerification, type VerificationStatus } from '../../../planning/verification';
import { clipped } from '../../../text/columns';
import { counted } from '../../../text/wording';
import { amount, phaseSpend } from '../spend';
import { linesChanged } from './changes';
import type { PhaseStory } from './story';

type Figure = Omit<Stat, 'label'>;

export const VERDICTS: Readonly<Record<VerificationStatus | 'unreadable', { value: string; tone: Tone }>> = {
  passed: { value: 'Passed', tone: 'good' },
  gaps_found: { value: 'Gaps found', tone: 'bad' },
  human_needed: { value: 'Needs a person', tone: 'warn' },
  pending: { value: 'Pending', tone: 'quiet' },
  unreadable: { value: 'Unreadable', tone: 'bad' },
};

const none = (detail: string): Figure => ({ value: '–', tone: 'quiet', detail });

function outcome(id: string, title: string, read: (story: PhaseStory) => Figure): Panel<PhaseStory> {
  return { id, title, width: 'quarter', draw: (story) => ({ body: figure(read(story)) }) };
}

export const OUTCOME_PANELS = [
  outcome('done', 'Built', ({ phase }) =>
    phase.plans.length > 0
      ? { value: `${donePlanCount(phase)} of ${phase.plans.length}`, detail: 'plans done' }
      : none('No plans'),
  ),
  outcome('size', 'Changed', ({ commits }) => {
    const changes = commits.flatMap((commit) => commit.changes);
    if (changes.length === 0) return none('No commit names its plans');
    return {
      value: counted(new Set(changes.map(({ path }) => path)).size, 'file'),
      detail: `${linesChanged(changes)} in ${counted(commits.length, 'commit')}`,
    };
  }),
  outcome('verdict', 'Verification', ({ context, phase }) => {
    const verification = readPhaseVerification(context.tree, phase);
    return verification
      ? { ...VERDICTS[verification.status ?? 'unreadable'], detail: clipped(verification.score ?? '', 60) }
      : none('Not verified');
  }),
  outcome('cost', 'Spent', ({ context, phase }) => {
    const sum = phaseSpend(context.tree, phase);
    return sum ? { value: amount(sum), detail: counted(sum.calls, 'call') } : none('Nothing recorded');
  }),
];
