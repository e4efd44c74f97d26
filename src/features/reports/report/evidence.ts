// The end of a phase's story: what shows that it is done.
import { PanError } from '../../../error';
import {
  badge,
  type Item,
  list,
  notice,
  prose,
  subheading,
  table,
  type Tone,
} from '../../../page/components';
import type { Content } from '../../../page/html';
import type { Panel } from '../../../page/panels';
import { spell } from '../../../content/spelling';
import { worstFirst } from '../../../planning/finding-terms';
import { findPhaseFile } from '../../../planning/phase-folders';
import { readPhaseUat, uatTally } from '../../../planning/uat';
import { readPhaseVerification } from '../../../planning/verification';
import { asNumber, asRecord, asText } from '../../../text/data';
import { tryParse } from '../../../text/settings-syntax';
import { counted } from '../../../text/wording';
import { isOpen, phaseFindings } from '../../evidence/findings/ledger';
import { type CheckResult, checksOf, hasReachedGate } from '../gate-standing';
import { findingsTable, unreadableLines } from '../panels/findings';
import { VERDICTS } from './outcome';
import type { PhaseStory } from './story';

const CHECK_TONES: Readonly<Record<CheckResult, Tone>> = {
  holds: 'good',
  fails: 'bad',
  'not checked': 'quiet',
};
const OUTCOME_TONES = { pass: 'good', fail: 'bad', needs_human: 'warn' } as const;

export const gatePanel: Panel<PhaseStory> = {
  id: 'gate',
  title: 'Gate',
  width: 'half',
  draw({ gate, phase }) {
    if (gate instanceof PanError) return gate;
    if (!hasReachedGate(phase)) return undefined;
    const checks = table({
      label: "The gate's checks",
      rows: checksOf(gate),
      columns: [
        { title: 'Check', cell: ({ name }) => name },
        { title: 'Found', kind: 'text', cell: ({ fact }) => fact },
        { title: 'Result', cell: ({ result }) => badge(result, CHECK_TONES[result]) },
      ],
    });
    const reasons = gate.reasons.map(({ message, remedy }) =>
      notice('bad', message, !phase.complete && spell(remedy)),
    );
    return {
      note:
        'tests' in gate.facts ? 'On the code as it is now' : 'By its records; the code is not checked again',
      body: [checks, reasons],
    };
  },
};

/** The last run that `test run --phase` wrote down. */
function recordedTests({ context: { tree }, phase }: PhaseStory): Item[] {
  const path = findPhaseFile(tree, phase.folder, 'test-run', 'json');
  const run = asRecord(path && tryParse(path, tree.files.text(path) ?? ''));
  const [status, passed, failed] = [asText(run.status), asNumber(run.passed), asNumber(run.failed)];
  if (!status || status === 'skipped') return [];
  const text = passed === undefined ? `Tests ${status}` : `Tests: ${passed} passed, ${failed ?? 0} failed`;
  return [{ text, detail: asText(run.command), tone: status === 'passed' ? 'good' : 'bad' }];
}

export const evidencePanel: Panel<PhaseStory> = {
  id: 'evidence',
  title: 'Evidence',
  width: 'half',
  draw(story) {
    const { context, phase } = story;
    const [verification, uat] = [
      readPhaseVerification(context.tree, phase),
      readPhaseUat(context.tree, phase),
    ];
    const items = phaseFindings(context.tree, phase).verdicts.map(
      ({ agent, verdict, outcome, finding_ids, ts }): Item => ({
        text: `${agent}: ${verdict}`,
        detail: finding_ids.length > 0 && counted(finding_ids.length, 'finding'),
        aside: ts.slice(0, 10),
        tone: OUTCOME_TONES[outcome],
      }),
    );
    items.push(...recordedTests(story));
    if (verification) {
      const { value, tone } = VERDICTS[verification.status ?? 'unreadable'];
      items.push({ text: `Verification: ${value.toLowerCase()}`, detail: verification.score, tone });
    }
    if (uat) {
      const { passed, total, accepted } = uatTally(uat);
      items.push({
        text: `Acceptance checks: ${passed} of ${total} passed`,
        tone: accepted ? 'good' : 'warn',
      });
    }
    const gaps = (verification?.gaps ?? []).map(({ truth, reason, status }): Item => ({
      text: prose(truth),
      detail: reason,
      aside: status,
      tone: 'warn',
    }));
    const checks = (verification?.humanChecks ?? []).map(({ test, expected }) => ({
      text: prose(test),
      detail: expected,
    }));
    const under = (title: string, entries: readonly Item[]): Content =>
      entries.length > 0 ? [subheading(title), list(entries, { shown: 5 })] : [];
    if (items.length === 0) return undefined;
    return {
      body: [list(items, { timeline: true }), under('Gaps', gaps), under('For a person to check', checks)],
    };
  },
};

export const findingsPanel: Panel<PhaseStory> = {
  id: 'findings',
  title: 'Findings',
  width: 'half',
  draw({ context, phase }) {
    const { findings, malformed } = phaseFindings(context.tree, phase);
    const [open, settled] = [findings.filter(isOpen), findings.filter((finding) => !isOpen(finding))];
    if (findings.length + malformed.length === 0) return undefined;
    const all = [...worstFirst(open), ...worstFirst(settled)];
    return {
      note: `${open.length} open · ${settled.length} settled`,
      body: [unreadableLines(malformed), all.length > 0 && findingsTable('Findings', all, 10)],
    };
  },
};
