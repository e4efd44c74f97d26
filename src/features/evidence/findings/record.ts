// Records a judge's report: asks git first, then does all the bookkeeping in one transaction.
import { PanError } from '../../../error';
import { currentMilestone } from '../../../planning/current-milestone';
import { placeOf } from '../../../planning/finding-terms';
import { appendFindingRows, type Origin, type VerdictRow } from '../../../planning/findings-file';
import { leadingPhaseId } from '../../../planning/phase-id';
import type { Phase } from '../../../planning/phases';
import { showPosition } from '../../../planning/state/position';
import type { EditableTree, Tree } from '../../../planning/tree';
import type { Verification } from '../../../planning/verification';
import { timestamp } from '../../../platform/clock';
import { asText, type DataRecord } from '../../../text/data';
import { setFrontmatter } from '../../../text/frontmatter-edit';
import type { OutsideContext } from '../../../verb/context';
import { contentFingerprint } from '../changes/fingerprint';
import { FINGERPRINT_KEY, verificationFreshness, verificationStamp } from '../changes/freshness';
import { phaseFindings, readFindings, type Verdict } from './ledger';
import { judgeNamed, plansSha, type Report, REPORTERS, reportPath, requireReport } from './report';
import { learnSuppressions, suppressor } from './suppressions';
import { isSameSubject, rule, type Subject } from './verdict-rows';

export interface Submission {
  readonly phase: Phase;
  readonly text: string;
  /** Undefined for text that came on the command line or standard input. */
  readonly file: string | undefined;
  readonly agent?: string;
  /** What the judge looked at again, when its words are those of an earlier report. */
  readonly rechecked?: string;
}

export interface Recorded {
  readonly verdict: Omit<VerdictRow, 'phase'>;
  readonly duplicate: boolean;
  /** The report describes earlier plans or code, or a later verdict has replaced it. */
  readonly outdated: boolean;
  readonly closed: readonly string[];
  readonly suppressed: readonly string[];
  readonly warnings: readonly string[];
  /** The phase's ledger as it stands afterwards. */
  readonly ledger: ReturnType<typeof phaseFindings>;
}

export function recordReport(context: OutsideContext, submission: Submission): Recorded {
  const { phase, file, rechecked } = submission;
  const { agent, report } = readSubmission(context.tree, submission);
  const subject = { plans_sha: plansSha(context.tree, phase), fingerprint: contentFingerprint(context) };
  const verification = file === undefined ? undefined : report.verification;
  const newStamp = verification && {
    ...stampIn(verification),
    ...verificationStamp(context, phase, verification),
  };

  const { stamp, ...recorded } = context.transact((tree) => {
    const before = phaseFindings(tree, phase);
    const verdicts = before.verdicts.filter((verdict) => verdict.agent === agent);
    const same = verdicts.findLast(({ record_sig }) => record_sig === report.signature);
    const outdated = same !== undefined && !(same === verdicts.at(-1) && covers(same, subject));
    if (same && !(outdated && rechecked)) {
      // Old words keep their old stamp, even if they were written out anew.
      if (verification) writeStamp(tree, verification, same.stamp);
      const nothing = { closed: [], suppressed: [], warnings: [] };
      return { ...nothing, verdict: same, duplicate: true, outdated, stamp: same.stamp, ledger: before };
    }
    const { findings } = readFindings(tree);
    const files = new Set(report.findings.map(({ where }) => placeOf(where).file));
    const relevant = findings.filter(
      (finding) => finding.agent === agent && files.has(placeOf(finding.where).file),
    );
    const { rows, ...ruling } = rule({
      origin: originOf(tree, phase, agent),
      report,
      source: file ?? 'text',
      subject,
      stamp: newStamp,
      rechecked,
      ledger: before,
      takenIds: new Set(findings.map(({ id }) => id)),
      suppressedBy: suppressor(learnSuppressions(context.project, relevant), agent, phase.id),
    });
    appendFindingRows(tree, rows, timestamp());
    if (verification) writeStamp(tree, verification, newStamp);
    if (verification) showInState(tree, phase, verification);
    return {
      ...ruling,
      duplicate: false,
      outdated: false,
      stamp: newStamp,
      ledger: phaseFindings(tree, phase),
    };
  });
  if (!verification) return recorded;
  const isReplaced =
    recorded.ledger.verdicts.findLast((one) => one.agent === agent)?.verdict_id !==
    recorded.verdict.verdict_id;
  const { state } = verificationFreshness(context, phase, withStamp(verification, stamp));
  return { ...recorded, outdated: isReplaced || state === 'stale' };
}

/** A judge of plans has not looked at the code, and a judge of code does not mind a plan's later edits. */
function covers(verdict: Verdict, subject: Subject): boolean {
  const judgesPlans = verdict.agent === 'pan-plan-checker' || verdict.agent === 'pan-design-checker';
  return isSameSubject(judgesPlans ? { ...verdict, fingerprint: undefined } : verdict, subject);
}

function readSubmission(
  tree: Tree,
  { phase, text, file, agent: named }: Submission,
): { agent: string; report: Report } {
  const name = file ?? 'The report';
  // The file's place says whose it is more surely than a name that a model typed into it.
  const given = named
    ? judgeNamed(named)
    : REPORTERS.find((judge) => reportPath(tree, phase, judge) === file);
  const report = requireReport(name, text, given);
  const agent = given ?? judgeNamed(report.agent ?? '');
  if (!/^[\w-]{1,64}$/.test(agent)) {
    throw new PanError('agent_unknown', `${name} does not say which judge wrote it.`, {
      remedy: 'Give its block an "agent" such as "pan-reviewer", or pass --agent.',
    });
  }
  const about = leadingPhaseId(report.phase ?? '');
  if (about && about !== phase.id) {
    throw new PanError(
      'phase_mismatch',
      `${name} says that it is about phase ${about}, not phase ${phase.number}.`,
      {
        remedy: `Correct its "phase" to "${phase.padded}", or record it with --phase ${about}.`,
      },
    );
  }
  return { agent, report };
}

export function originOf(tree: Tree, phase: Phase, agent: string): Origin {
  const milestone =
    phase.folder?.archivedIn ?? phase.inRoadmap?.milestone?.version ?? currentMilestone(tree)?.version;
  return { phase: phase.padded, phase_slug: phase.slug || undefined, milestone: milestone ?? null, agent };
}

const STATUSES: Readonly<Record<string, string>> = {
  passed: 'Verification passed',
  gaps_found: 'Verification found gaps',
  human_needed: 'Verification needs a person',
};

function showInState(tree: EditableTree, phase: Phase, { status = 'pending' }: Verification): void {
  if (!phase.complete) showPosition(tree, phase.id, `Verified phase ${phase.number}`, STATUSES[status]);
}

function stampIn({ frontmatter: { data } }: Verification): DataRecord {
  return { verified_commit: asText(data.verified_commit), [FINGERPRINT_KEY]: asText(data[FINGERPRINT_KEY]) };
}

function withStamp(verification: Verification, stamp: DataRecord = {}): Verification {
  const data = { ...verification.frontmatter.data, ...stamp };
  return {
    ...verification,
    verifiedCommit: asText(data.verified_commit),
    frontmatter: { ...verification.frontmatter, data },
  };
}

function writeStamp(tree: EditableTree, { path, source }: Verification, stamp: DataRecord = {}): void {
  if (tree.files.text(path) !== source) {
    throw new PanError('report_changed', `${path} changed while it was being recorded.`, {
      remedy: 'Run this again.',
    });
  }
  const stamped = Object.entries(stamp).reduce(
    (text, [key, value]) => (value === undefined ? text : setFrontmatter(text, [key], value)),
    source,
  );
  if (stamped !== source) tree.files.write(path, stamped);
}
