import { join } from 'node:path';
import { asList, asNumber, asRecord, asTexts, type Data, type DataRecord, tryJson } from '../../text/data';
import { codex } from '../codex';
import { codexRecords, isTyped } from '../records/codex';
import { countIn, wordsIn } from '../records/records';
import type { Conversations, Entry, ToolUse } from './conversation';
import { exitCodeIn, inTranscripts, leftOut, said, textIn } from './reading';
import { writeTranscript } from './writing';

const EXIT_REPORT = /^(?:Process exited with code|Exit code:) (-?\d+)$/m;

const imagesIn = (content: Data | undefined): Entry[] =>
  leftOut(
    'image',
    asList(content).filter((block) => asRecord(block).type === 'input_image'),
  );

function messageEntries({ role, content }: DataRecord): Entry[] {
  if (role === 'assistant') return said(role, textIn(content));
  const typed = asList(content).filter((block) => isTyped(textIn(block)));
  return role === 'user' ? [...said(role, textIn(typed)), ...imagesIn(content)] : [];
}

type Calls = Map<Data | undefined, ToolUse>;

function itemEntries(item: DataRecord, calls: Calls): Entry[] {
  if (item.type === 'message') return messageEntries(item);
  if (item.type === 'reasoning') return [{ kind: 'reasoning' }];
  if (item.type === 'agent_message')
    return [
      {
        kind: 'tool',
        name: 'agent_message',
        input: item.author,
        output: textIn(item.content),
        failed: false,
      },
    ];
  const call = calls.get(item.call_id);
  if (call && item.output !== undefined) {
    call.output = textIn(item.output);
    call.exitCode ??= exitCodeIn(call.output, EXIT_REPORT);
    call.failed ??= call.output.includes('\nProcess running with session ID')
      ? undefined
      : Boolean(call.exitCode);
    return imagesIn(item.output);
  }
  if (!item.call_id || typeof item.name !== 'string') return [];
  const made: ToolUse = {
    kind: 'tool',
    name: item.name,
    input: item.input ?? tryJson(wordsIn(item.arguments)),
  };
  calls.set(item.call_id, made);
  return [made];
}

/** In code mode the model's call is a program, and only these events tell which commands and edits it made. */
function completedEntries(item: DataRecord, calls: Calls): Entry[] {
  if (item.type !== 'CommandExecution' && item.type !== 'FileChange') return [];
  const outcome = { failed: item.status !== 'completed', exitCode: asNumber(item.exit_code) };
  const call = calls.get(item.id);
  if (call) {
    Object.assign(call, outcome);
    return [];
  }
  return item.type === 'CommandExecution'
    ? [{ kind: 'tool', name: 'exec_command', input: { cmd: asTexts(item.command).at(-1) }, ...outcome }]
    : Object.keys(asRecord(item.changes)).map((path) => ({
        kind: 'tool',
        name: 'edit',
        input: { path },
        ...outcome,
      }));
}

function entriesOf(rows: readonly DataRecord[]): Entry[] {
  const entries: Entry[] = [];
  const calls: Calls = new Map();
  for (const row of rows) {
    const payload = asRecord(row.payload);
    if (row.type === 'response_item') entries.push(...itemEntries(payload, calls));
    if (row.type === 'compacted') entries.push(...said('summary', wordsIn(payload.message)));
    if (payload.type === 'item_completed') entries.push(...completedEntries(asRecord(payload.item), calls));
    if (payload.type !== 'thread_rolled_back') continue;
    const prompts = entries.flatMap(({ kind }, index) => (kind === 'user' ? index : []));
    entries.length = prompts[Math.max(0, prompts.length - countIn(payload.num_turns))] ?? entries.length;
  }
  return entries;
}

export const codexConversations: Conversations = {
  ...inTranscripts(codexRecords, entriesOf),
  write({ id, turns, at }, { dir, env }) {
    const timestamp = at.toISOString();
    const meta = { id, timestamp, cwd: dir, originator: 'pan', cli_version: '0.0.0', source: 'cli' };
    const rows = turns.flatMap(({ role, text }) => [
      {
        type: 'response_item',
        payload: {
          type: 'message',
          role,
          content: [{ type: role === 'user' ? 'input_text' : 'output_text', text }],
        },
      },
      // The model is sent the item, and the person is shown the event.
      {
        type: 'event_msg',
        payload: { type: role === 'user' ? 'user_message' : 'agent_message', message: text },
      },
    ]);
    const name = `rollout-${timestamp.slice(0, 19).replaceAll(':', '-')}-${id}.jsonl`;
    const file = writeTranscript(
      join(codex.globalFolder(env), 'sessions', ...timestamp.slice(0, 10).split('-'), name),
      [{ type: 'session_meta', payload: meta }, ...rows].map((row) => ({ timestamp, ...row })),
    );
    return { id, file, resume: ['codex', 'resume', id] };
  },
};
