// Counts what went wrong in some trace sessions, and how often each judge sent work back.
import { PanError } from '../../../error';
import { readEvents, sessionIds } from '../../../planning/traces';
import type { Tree } from '../../../planning/tree';
import { clipped } from '../../../text/columns';
import { asNumber, asText, type DataRecord, valueAt } from '../../../text/data';
import { groupBy } from '../../../text/groups';
import { oneLine } from '../../../text/lines';
import { readFindings } from '../../evidence/findings/ledger';
import { countedSession, requireSession } from '../../telemetry/traces/sessions';

const ANALYSIS_FORMAT = 1;
const MAX_PATTERNS = 15;
const SAMPLE_WIDTH = 400;
const FINDINGS_SHOWN = 5;

export interface Recurrence {
  readonly type: string;
  readonly category: string | null;
  readonly tool: string | null;
  readonly count: number;
  /** How many agents' runs met it. One agent that retries ten times is one. */
  readonly spawns: number;
  readonly sessions: number;
  readonly agents: readonly string[];
  readonly command: string | null;
  readonly sample: string;
  readonly correction: string | null;
}

export interface JudgeStats {
  readonly agent: string;
  readonly verdicts: number;
  readonly failures: number;
  readonly retries: number;
  /** Its latest findings that were not dismissed. */
  readonly findings: readonly string[];
}

export interface Analysis {
  readonly v: number;
  readonly session_id: string;
  readonly sessions: readonly string[];
  readonly summary: Readonly<Record<string, number>>;
  readonly top_error_patterns: readonly Recurrence[];
  /** Gaps, corrections, the guard's rulings and the like. */
  readonly other_patterns: readonly Recurrence[];
  readonly patterns_left_out: number;
  readonly verdict_stats: readonly JudgeStats[];
}

export interface Selection {
  readonly session?: string;
  /** How many of the latest. */
  readonly sessions: number;
}

/** What differs between two meetings with one fault: places, ids and numbers. */
const INCIDENTAL = /[^\s'"`(]*[\\/][^\s'"`)]*|\b[\da-f]{7,}\b|\d+/g;
/** These record work that went well. */
const UNEVENTFUL = new Set(['decision']);

const textAt = (event: DataRecord, ...path: string[]): string | null => asText(valueAt(event, path)) ?? null;
const distinct = <T>(values: readonly T[]): T[] => [...new Set(values)];

function signatureOf(event: DataRecord): string {
  const message = oneLine((textAt(event, 'description') ?? '').slice(0, 2000)).toLowerCase();
  const program = textAt(event, 'context', 'command')?.trim().split(/\s/, 1)[0];
  const kind = [textAt(event, 'type'), textAt(event, 'category'), textAt(event, 'context', 'tool'), program];
  return JSON.stringify([kind, message.replace(INCIDENTAL, '#').slice(0, 160)]);
}

function spawnOf(event: DataRecord): string {
  const own = ['agent_id', 'host_session'].map((key) => textAt(event, 'context', key));
  return JSON.stringify([own, event.session, event.agent, event.phase]);
}

function recurrences(events: readonly DataRecord[]): Recurrence[] {
  const found = [...groupBy(events, signatureOf).values()].map((same) => {
    const latest = same.at(-1) ?? {};
    return {
      type: textAt(latest, 'type') ?? 'unknown',
      category: textAt(latest, 'category'),
      tool: textAt(latest, 'context', 'tool'),
      count: same.length,
      spawns: distinct(same.map(spawnOf)).length,
      sessions: distinct(same.map(({ session }) => session)).length,
      agents: distinct(same.flatMap((event) => textAt(event, 'agent') ?? [])),
      command: textAt(latest, 'context', 'command'),
      sample: clipped(oneLine(textAt(latest, 'description') ?? ''), SAMPLE_WIDTH),
      correction: same.map((event) => textAt(event, 'correction')).findLast(Boolean) ?? null,
    };
  });
  return found.sort((a, b) => b.spawns - a.spawns || b.count - a.count);
}

/** From the ledger of findings, which every host fills, and over the whole of the present milestone. */
function judgeStats(tree: Tree): JudgeStats[] {
  const { verdicts, findings } = readFindings(tree);
  const present = verdicts.filter(({ archived }) => !archived);
  return [...groupBy(present, ({ agent }) => agent)].map(([agent, own]) => ({
    agent,
    verdicts: own.length,
    failures: own.filter(({ outcome }) => outcome === 'fail').length,
    retries: own.filter(({ attempt }) => attempt > 1).length,
    findings: findings
      .filter((finding) => finding.agent === agent && !finding.archived && finding.status !== 'dismissed')
      .slice(-FINDINGS_SHOWN)
      .map(({ id, severity, summary }) => `${id}, ${severity}: ${clipped(oneLine(summary), SAMPLE_WIDTH)}`),
  }));
}

/** Oldest first. A session in which nothing was logged has nothing to teach. */
function chosenSessions(tree: Tree, { session, sessions }: Selection): string[] {
  if (session) return [requireSession(tree, session).session_id];
  return sessionIds(tree)
    .map((id) => countedSession(tree, id))
    .filter(({ event_count: count }) => count > 0)
    .sort((a, b) => ((asText(a.started_at) ?? '') < (asText(b.started_at) ?? '') ? -1 : 1))
    .slice(-sessions)
    .map(({ session_id: id }) => id);
}

export function analyze(tree: Tree, selection: Selection): Analysis {
  const sessions = chosenSessions(tree, selection);
  const judges = judgeStats(tree);
  if (sessions.length + judges.length === 0) {
    throw new PanError('nothing_to_learn', 'No trace event and no verdict has been recorded yet.', {
      remedy: 'Run this again once a phase has been planned or built.',
    });
  }
  const read = sessions.map((session) => ({ session, ...readEvents(tree, session) }));
  const events = read.flatMap(({ session, events: own }) =>
    own.map((event): DataRecord => ({ ...event, session })),
  );
  const countOf = (type: string): number => events.filter((event) => event.type === type).length;
  const patterns = recurrences(events.filter(({ type }) => !UNEVENTFUL.has(asText(type) ?? '')));
  const [errors, others] = [true, false].map((wanted) =>
    patterns.filter(({ type }) => (type === 'error') === wanted).slice(0, MAX_PATTERNS),
  );
  const latest = sessions.at(-1) ?? 'verdicts';
  return {
    v: ANALYSIS_FORMAT,
    session_id: sessions.length > 1 ? `pooled-${sessions.length}-${latest}` : latest,
    sessions,
    summary: {
      total_events: events.length,
      errors: countOf('error'),
      gaps: countOf('gap'),
      redundancies: countOf('redundancy'),
      corrections: countOf('correction'),
      wasted_tokens: events.reduce((sum, event) => sum + (asNumber(event.tokens_wasted) ?? 0), 0),
      malformed_lines: read.reduce(
        (sum, { malformed }) => sum + malformed,
        readFindings(tree).malformed.length,
      ),
    },
    top_error_patterns: errors ?? [],
    other_patterns: others ?? [],
    patterns_left_out: patterns.length - (errors?.length ?? 0) - (others?.length ?? 0),
    verdict_stats: judges,
  };
}
