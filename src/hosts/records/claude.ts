// projects/<folder's path, dashed>/<session>.jsonl, with subagents under <session>/subagents/.
import { basename, join } from 'node:path';
import { listFolder, readBytes, realPath } from '../../platform/files';
import { linesOfFile } from '../../platform/long-files';
import { asList, asRecord, asTexts, type DataRecord } from '../../text/data';
import { claude } from '../claude';
import { type RunningTotals, type Transcript, withSideRequests } from './claude-side-requests';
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
  rowIn,
  type Session,
  type Thread,
  timeIn,
  wordsIn,
} from './records';
import { transcriptsIn } from './transcript-files';

/** Claude Code cuts a longer name here, and adds a hash. */
const MAX_NAME = 200;
const SUBAGENT_PART = /[\\/]subagents[\\/].*$/;
const TYPED_COMMAND = /<command-name>(.*?)<\/command-name>(?:\s*<command-args>([^]*?)<\/command-args>)?/;
/** Notices that Claude Code puts in the user's mouth, such as a background task's end. */
const NOTICE = /^\s*<(?:task-notification|local-command|system-reminder|bash-)/;

const HEAD_BYTES = 600;
const WANTED = ['assistant', 'user', 'cost-state'].map((type) => Buffer.from(`"type":"${type}"`));
const SENT = Buffer.from('{"type":"api-request",');
const TOOL_RESULT = Buffer.from('"tool_use_id"');

export const dashed = (dir: string): string => dir.replace(/[^A-Za-z\d]/g, '-').slice(0, MAX_NAME);

function sessionAt(transcript: string): Session | undefined {
  const main =
    SUBAGENT_PART.test(transcript) && basename(transcript).startsWith('agent-')
      ? transcript.replace(SUBAGENT_PART, '.jsonl')
      : transcript;
  const opening = firstRowWith(main, '"timestamp"');
  if (!opening) return undefined;
  const children = transcriptsIn(join(main.replace(/\.jsonl$/, ''), 'subagents'), 3);
  return {
    id: basename(main, '.jsonl'),
    dir: wordsIn(firstRowWith(main, '"cwd":')?.cwd) ?? '',
    startedAt: timeIn(opening.timestamp),
    files: [main, ...children.filter((file) => basename(file).startsWith('agent-'))],
  };
}

function answered(row: DataRecord): Activity[] {
  const message = asRecord(row.message);
  const usage = asRecord(message.usage);
  const model = wordsIn(message.model);
  const calls = asList(message.content).flatMap((block): Activity[] => {
    const input = asRecord(asRecord(block).input);
    const skill = wordsIn(input.skill);
    return skill ? [{ kind: 'skill', name: skill }] : engineCallIn(input.command);
  });
  const tokens = {
    input: countIn(usage.input_tokens),
    output: countIn(usage.output_tokens),
    cacheRead: countIn(usage.cache_read_input_tokens),
    cacheWrite: countIn(usage.cache_creation_input_tokens),
    cacheWrite1h: countIn(asRecord(usage.cache_creation).ephemeral_1h_input_tokens),
  };
  return [
    ...calls,
    {
      kind: 'request',
      id: wordsIn(message.id) ?? wordsIn(row.uuid) ?? '',
      at: timeIn(row.timestamp),
      // Fast mode has prices of its own.
      model: model && usage.speed === 'fast' ? `${model}-fast` : model,
      tokens,
    },
  ];
}

/** What the user typed, if the row is theirs and not one that Claude Code wrote in their name. */
export function typedIn(row: DataRecord): string | undefined {
  if (row.isMeta || row.isCompactSummary) return undefined;
  const text = asList(asRecord(row.message).content)
    .flatMap((block) => wordsIn(block) ?? wordsIn(asRecord(block).text) ?? [])
    .filter((block) => !NOTICE.test(block))
    .join('\n');
  const [, command, words = ''] = (text.startsWith('<') && TYPED_COMMAND.exec(text)) || [];
  return command ? `${command} ${words}`.trim() : wordsIn(text);
}

/** A tool's result says so in its first bytes, and results are most of the file. */
function isToolResult(line: Buffer): boolean {
  const head = line.subarray(0, HEAD_BYTES);
  return head.includes(TOOL_RESULT) && !head.includes('"role":"assistant"');
}

function readTranscript(file: string): Transcript {
  const entries: (Activity | RunningTotals)[] = [];
  let isOriginal: boolean | undefined;
  for (const line of linesOfFile(file)) {
    if (isToolResult(line)) continue;
    if (line.subarray(0, SENT.length).equals(SENT)) isOriginal ??= true;
    const row = WANTED.some((mark) => line.includes(mark)) ? rowIn(line) : undefined;
    if (row?.type === 'user') entries.push(...asTexts(typedIn(row)).map(promptOf));
    if (row?.type === 'cost-state') entries.push({ kind: 'totals', byModel: asRecord(row.modelUsage) });
    if (row?.type !== 'assistant') continue;
    isOriginal ??= false;
    entries.push(...answered(row));
  }
  return { entries, isOriginal: isOriginal ?? true };
}

function subagentIn(file: string): Thread {
  const facts = readBytes(file.replace(/\.jsonl$/, '.meta.json'));
  const name =
    (facts && rowIn(facts)?.agentType) ?? firstRowWith(file, '"attributionAgent"')?.attributionAgent;
  return {
    agent: { id: basename(file, '.jsonl').replace('agent-', ''), name: wordsIn(name) },
    activities: readTranscript(file).entries.filter((entry) => entry.kind !== 'totals'),
  };
}

export const claudeRecords: Records = {
  sessionAt,

  sessionsIn({ dir, env }, folder = claude.globalFolder(env), warn) {
    const projects = join(folder, 'projects');
    const names = [dir, realPath(dir)].map((path) => dashed(path).toLowerCase());
    // The dashes lose what was there, so that /a/b-c looks like /a/b/c. A session says where it really was.
    const folders = listFolder(projects).filter(({ name }) =>
      names.some((start) => name.toLowerCase().startsWith(start)),
    );
    return eachReadable(folders, warn, ({ name }) =>
      eachReadable(transcriptsIn(join(projects, name)), warn, sessionAt).filter((session) =>
        session.dir ? isInside(dir, session.dir) : names.includes(name.toLowerCase()),
      ),
    );
  },

  usageOf: eachSession(({ id, files: [main = '', ...children] }) => {
    const subagents = children.map(subagentIn);
    return [
      { agent: undefined, activities: withSideRequests(id, readTranscript(main), subagents) },
      ...subagents,
    ];
  }),
};
