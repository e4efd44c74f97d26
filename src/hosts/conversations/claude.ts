import { join } from 'node:path';
import { realPath } from '../../platform/files';
import { asList, asRecord, type DataRecord, valueAt } from '../../text/data';
import { claude } from '../claude';
import { claudeRecords, dashed, typedIn } from '../records/claude';
import { wordsIn } from '../records/records';
import type { Conversations, Entry, ToolUse } from './conversation';
import { exitCodeIn, inTranscripts, leftOut, said, textIn } from './reading';
import { writeTranscript } from './writing';

const blocksOf = (row: DataRecord): DataRecord[] =>
  asList(valueAt(row, ['message', 'content'])).map(asRecord);
const imagesIn = (blocks: readonly DataRecord[]): Entry[] =>
  leftOut(
    'image',
    blocks.filter(({ type }) => type === 'image'),
  );
const messageOf = (row: DataRecord): unknown => valueAt(row, ['message', 'id']) ?? row;

/** The rows form a tree, in which a rewind leaves a dead branch. The conversation is the way back from the last. */
function liveRows(all: readonly DataRecord[]): DataRecord[] {
  const rows = all.filter((row) => row.uuid && !row.isSidechain);
  const places = new Map(rows.map(({ uuid }, index) => [uuid, index]));
  const live = new Set<DataRecord>();
  let at = rows.findLastIndex(({ message }) => message);
  for (let row = rows[at]; row && !live.has(row); row = rows[at]) {
    live.add(row);
    const parent = row.parentUuid ?? row.logicalParentUuid;
    // A parent that was lost with a torn line is taken to be the row before.
    at = parent ? (places.get(parent) ?? at - 1) : -1;
  }
  // Calls made side by side are rows of one message, and the way back passes only some of them.
  const messages = new Set([...live].map(messageOf));
  return rows.filter((row) => messages.has(messageOf(row)));
}

function toolUse({ name, input }: DataRecord, result: DataRecord | undefined): Entry[] {
  const call: ToolUse = { kind: 'tool', name: wordsIn(name) ?? '', input };
  if (!result) return [call];
  const [output, failed] = [textIn(result.content), result.is_error === true];
  const exitCode = failed ? exitCodeIn(output, /^Exit code (\d+)/) : undefined;
  return [{ ...call, output, failed, exitCode }, ...imagesIn(asList(result.content).map(asRecord))];
}

function entriesOf(rows: readonly DataRecord[]): Entry[] {
  const results = new Map(
    rows
      .flatMap(blocksOf)
      .filter(({ type }) => type === 'tool_result')
      .map((block) => [block.tool_use_id, block]),
  );
  return liveRows(rows).flatMap((row): Entry[] => {
    const content = valueAt(row, ['message', 'content']);
    if (row.isCompactSummary) return said('summary', textIn(content));
    if (row.type === 'user') return [...said('user', typedIn(row)), ...imagesIn(blocksOf(row))];
    if (row.type !== 'assistant' || row.isApiErrorMessage) return [];
    return [
      ...leftOut(
        'reasoning',
        blocksOf(row).filter(({ type }) => wordsIn(type)?.endsWith('thinking')),
      ),
      ...said('assistant', textIn(content)),
      ...blocksOf(row).flatMap((block) =>
        block.type === 'tool_use' ? toolUse(block, results.get(block.id)) : [],
      ),
    ];
  });
}

export const claudeConversations: Conversations = {
  ...inTranscripts(claudeRecords, entriesOf),
  write({ id, turns }, { dir, env }) {
    const cwd = realPath(dir);
    const rows = turns.map(({ role, text, id: uuid, at }, index) => ({
      type: role,
      uuid,
      parentUuid: turns[index - 1]?.id ?? null,
      sessionId: id,
      cwd,
      timestamp: at.toISOString(),
      message: { role, content: role === 'user' ? text : [{ type: 'text', text }] },
    }));
    const file = writeTranscript(
      join(claude.globalFolder(env), 'projects', dashed(cwd), `${id}.jsonl`),
      rows,
    );
    // The folder of a very long path ends in a hash of Claude Code's own, so it would not find the id.
    return { id, file, resume: ['claude', '--resume', dashed(cwd).length < cwd.length ? file : id] };
  },
};
