// session-state/<session>/events.jsonl, in which a subagent's events carry its id.
import { basename, dirname, join } from 'node:path';
import { listFolder } from '../../platform/files';
import { asRecord, type DataRecord, valueAt } from '../../text/data';
import { copilot } from '../copilot';
import {
  type Activity,
  countIn,
  eachReadable,
  eachSession,
  engineCallIn,
  firstRowWith,
  isInside,
  promptOf,
  type Records,
  rowsWith,
  type Session,
  type Thread,
  timeIn,
  wordsIn,
} from './records';
import { tokensOfPrompt } from './tokens';

const EVENTS: Readonly<Record<string, (data: DataRecord, event: DataRecord) => Activity[]>> = {
  'user.message': ({ content }) => [promptOf(wordsIn(content) ?? '')],
  'skill.invoked': ({ name }) => [{ kind: 'skill', name: wordsIn(name) ?? '' }],
  'tool.execution_start': (data) => engineCallIn(asRecord(data.arguments).command),
  'subagent.started': () => [],
  'session.usage_record'(data, { id, timestamp }) {
    const usage = asRecord(data.usage);
    const tokens = tokensOfPrompt(
      countIn(usage.inputTokens),
      countIn(usage.outputTokens),
      countIn(usage.cacheReadTokens),
      countIn(usage.cacheWriteTokens),
    );
    return [
      { kind: 'request', id: wordsIn(id) ?? '', at: timeIn(timestamp), model: wordsIn(usage.model), tokens },
    ];
  },
};

function sessionAt(transcript: string): Session | undefined {
  const opening = firstRowWith(transcript, '"session.start"');
  return (
    opening && {
      id: basename(dirname(transcript)),
      dir: wordsIn(valueAt(opening, ['data', 'context', 'cwd'])) ?? '',
      startedAt: timeIn(opening.timestamp),
      files: [transcript],
    }
  );
}

function threadsOf({ files: [file = ''] }: Session): Thread[] {
  const threads = new Map<string | undefined, Thread & { activities: Activity[] }>();
  for (const event of rowsWith(file, ...Object.keys(EVENTS).map((type) => `"type":"${type}"`))) {
    const [id, data] = [wordsIn(event.agentId), asRecord(event.data)];
    const thread = threads.get(id) ?? {
      agent: id ? { id, name: wordsIn(data.agentName) } : undefined,
      activities: [],
    };
    threads.set(id, thread);
    thread.activities.push(...(EVENTS[wordsIn(event.type) ?? '']?.(data, event) ?? []));
  }
  return [...threads.values()];
}

export const copilotRecords: Records = {
  sessionAt,
  sessionsIn: ({ dir, env }, folder = copilot.globalFolder(env), warn) =>
    eachReadable(listFolder(join(folder, 'session-state')), warn, ({ name }) =>
      sessionAt(join(folder, 'session-state', name, 'events.jsonl')),
    ).filter((session) => isInside(dir, session.dir)),
  usageOf: eachSession(threadsOf),
};
