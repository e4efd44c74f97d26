import { join } from 'node:path';
import { sha256 } from '../../platform/hash';
import { asList, asRecord, type Data, type DataRecord, valueAt } from '../../text/data';
import { geminiRecords } from '../records/gemini';
import { wordsIn } from '../records/records';
import type { Conversations, Entry } from './conversation';
import { exitCodeIn, inTranscripts, leftOut, said, textIn } from './reading';
import { writeTranscript } from './writing';

/** The file is a log of changes to a list of messages. */
function messagesAfter(rows: readonly DataRecord[]): DataRecord[] {
  const messages = new Map<Data | undefined, DataRecord>();
  for (const row of rows) {
    const patch = asRecord(row.$patch);
    const all = asRecord(row.$set).messages;
    if (all) messages.clear();
    for (const message of row.id ? [row] : asList(all).map(asRecord)) messages.set(message.id, message);
    for (const { id, content } of [patch, ...asList(patch.updates).map(asRecord)])
      if (content !== undefined && messages.has(id)) messages.set(id, { ...messages.get(id), content });
    const ids = row.$rewindTo && messages.has(row.$rewindTo) ? [...messages.keys()] : [];
    for (const id of [...ids.slice(ids.indexOf(row.$rewindTo)), ...asList(patch.removeIds)])
      messages.delete(id);
    for (const id of asList(patch.orderIds)) {
      const moved = messages.get(id);
      if (moved && messages.delete(id)) messages.set(id, moved);
    }
  }
  return [...messages.values()];
}

function toolUse({ name, args, status, result }: DataRecord): Entry {
  const response = asRecord(valueAt(asList(result)[0], ['functionResponse', 'response']));
  const output = wordsIn(response.output ?? response.error);
  const exitCode =
    name === 'run_shell_command'
      ? exitCodeIn(output ?? '', /^Exit Code: (\d+)\n(?:Signal|Background|Process Group)/m)
      : undefined;
  const failed = result ? status !== 'success' || Boolean(exitCode) : undefined;
  return { kind: 'tool', name: wordsIn(name) ?? '', input: args, output, failed, exitCode };
}

function messageEntries({ type, content, displayContent, thoughts, toolCalls }: DataRecord): Entry[] {
  const parts = asList(content);
  const images = leftOut(
    'image',
    parts.filter((part) => asRecord(part).inlineData),
  );
  if (type === 'gemini')
    return [
      ...leftOut('reasoning', asList(thoughts)),
      ...said('assistant', textIn(parts.filter((part) => !asRecord(part).thought))),
      ...asList(toolCalls).map(asRecord).map(toolUse),
    ];
  const typed = asList(displayContent ?? content).filter(
    (part) => !/^<(?:session|hook)_context>/.test(textIn(part)),
  );
  if (type !== 'user') return [];
  return [
    ...said(textIn(typed).trimStart().startsWith('<state_snapshot>') ? 'summary' : 'user', textIn(typed)),
    ...images,
  ];
}

export const geminiConversations: Conversations = {
  ...inTranscripts(geminiRecords, (rows) => messagesAfter(rows).flatMap(messageEntries)),
  // Gemini CLI imports a session as it opens it.
  write({ id, turns, at }, { dir }, ownFolder) {
    const file = writeTranscript(join(ownFolder, `${id}.jsonl`), [
      { sessionId: id, projectHash: sha256(dir), startTime: at, lastUpdated: at, kind: 'main' },
      ...turns.map((turn) => ({
        id: turn.id,
        timestamp: turn.at,
        ...(turn.role === 'user'
          ? { type: 'user', content: [{ text: turn.text }] }
          : { type: 'gemini', content: turn.text }),
      })),
    ]);
    return { id, file, resume: ['gemini', '--session-file', file] };
  },
};
