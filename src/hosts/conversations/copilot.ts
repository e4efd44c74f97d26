import { PanError } from '../../error';
import { asList, asNumber, asRecord, type DataRecord, tryJson, valueAt } from '../../text/data';
import { copilotRecords } from '../records/copilot';
import { wordsIn } from '../records/records';
import type { Conversations, Entry } from './conversation';
import { inTranscripts, leftOut, said } from './reading';
import { importWith, jsonLines } from './writing';

function toolUse({ name, arguments: input }: DataRecord, result: DataRecord = {}): Entry {
  const exitCode = asNumber(valueAt(result, ['shellExecution', 'exitCode']));
  const output = wordsIn(valueAt(result, ['result', 'content']) ?? valueAt(result, ['error', 'message']));
  const failed = result.success === undefined ? undefined : !result.success || Boolean(exitCode);
  return { kind: 'tool', name: wordsIn(name) ?? '', input, output, failed, exitCode };
}

function entriesOf(rows: readonly DataRecord[]): Entry[] {
  const events = rows
    .filter(({ agentId }) => !agentId)
    .map(({ type, data }) => ({ type, data: asRecord(data) }));
  const results = new Map(
    events
      .filter(({ type }) => type === 'tool.execution_complete')
      .map(({ data }) => [data.toolCallId, data]),
  );
  return events.flatMap(({ type, data }): Entry[] => {
    if (type === 'session.compaction_complete') return said('summary', wordsIn(data.summaryContent));
    if (type === 'user.message')
      return [...said('user', wordsIn(data.content)), ...leftOut('image', asList(data.attachments))];
    if (type !== 'assistant.message') return [];
    return [
      ...leftOut('reasoning', asList(data.reasoningText ?? data.reasoningOpaque)),
      ...said('assistant', wordsIn(data.content)),
      ...asList(data.toolRequests)
        .map(asRecord)
        .map((call) => toolUse(call, results.get(call.toolCallId))),
    ];
  });
}

export const copilotConversations: Conversations = {
  ...inTranscripts(copilotRecords, entriesOf),
  write(copy, place) {
    const rows = [
      {
        type: 'session',
        version: 1,
        externalId: copy.id,
        createdAt: copy.at,
        cwd: place.dir,
        name: copy.title,
      },
      ...copy.turns.map(({ id, at, role, text }) => ({
        type: 'message',
        id,
        timestamp: at,
        role,
        content: [{ type: 'text', text }],
      })),
    ];
    const printed = importWith(
      place,
      ['copilot', 'sessions', 'import', '--output', 'json'],
      'copy.jsonl',
      jsonLines(rows),
    );
    const id = wordsIn(asRecord(tryJson(printed)).sessionId);
    if (id) return { id, resume: ['copilot', `--resume=${id}`] };
    throw new PanError('host_failed', `Copilot CLI did not import the conversation: ${printed.trim()}`, {
      remedy: 'Check that "copilot sessions import --help" works, and update Copilot CLI if it does not.',
    });
  },
};
