// projects/<folder's path, dashed>/<session>.jsonl, with subagents under <session>/subagents/.
import { basename, join } from 'node:path';
import { listFolder, readBytes, realPath } from '../../platform/files';
import { linesOfFile } from '../../platform/long-files';
import { asList, asRecord, type DataRecord } from '../../text/data';
import { claude } from '../claude';
import {
  type Activity,
  countIn,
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
const TYPED_COMMAND = /<command-name>(.*?)<\/command-name>(?:\s*<command-args>([^<]*))?/;
/** Notices that Claude Code puts in the user's mouth, such as a background task's end. */
const NOTICE = /^\s*<(?:task-notification|local-command|system-reminder|bash-)/;

const ASSISTANT = Buffer.from('"type":"assistant"');
const USER = Buffer.from('"type":"user"');
const TOOL_RESULT = Buffer.from('"tool_use_id"');

const dashed = (dir: string): string => dir.replace(/[^A-Za-z\d]/g, '-').slice(0, MAX_NAME);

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

function typed(row: DataRecord): Activity[] {
  const [first] = asList(asRecord(row.message).content);
  const text = wordsIn(first) ?? wordsIn(asRecord(first).text);
  if (!text || row.isMeta || row.isCompactSummary || NOTICE.test(text)) return [];
  const [, command, words = ''] = TYPED_COMMAND.exec(text) ?? [];
  return [promptOf(command ? `${command} ${words}` : text)];
}

function activitiesIn(file: string): Activity[] {
  const activities: Activity[] = [];
  for (const line of linesOfFile(file)) {
    // A tool's result says so in its first bytes, and results are most of the file.
    if (line.subarray(0, 600).includes(TOOL_RESULT) && !line.subarray(0, 600).includes('"role":"assistant"'))
      continue;
    const row = (line.includes(USER) || line.includes(ASSISTANT)) && rowIn(line);
    if (row && row.type === 'assistant') activities.push(...answered(row));
    if (row && row.type === 'user') activities.push(...typed(row));
  }
  return activities;
}

function subagentIn(file: string): Thread {
  const facts = readBytes(file.replace(/\.jsonl$/, '.meta.json'));
  const name =
    (facts && rowIn(facts)?.agentType) ?? firstRowWith(file, '"attributionAgent"')?.attributionAgent;
  return {
    agent: { id: basename(file, '.jsonl').replace('agent-', ''), name: wordsIn(name) },
    activities: activitiesIn(file),
  };
}

export const claudeRecords: Records = {
  sessionAt,

  sessionsIn({ dir, env }, folder = claude.globalFolder(env)) {
    const projects = join(folder, 'projects');
    const names = [dir, realPath(dir)].map((path) => dashed(path).toLowerCase());
    // The dashes lose what was there, so that /a/b-c looks like /a/b/c. A session says where it really was.
    return listFolder(projects)
      .filter(({ name }) => names.some((start) => name.toLowerCase().startsWith(start)))
      .flatMap(({ name }) =>
        transcriptsIn(join(projects, name))
          .flatMap((file) => sessionAt(file) ?? [])
          .filter((session) =>
            session.dir ? isInside(dir, session.dir) : names.includes(name.toLowerCase()),
          ),
      );
  },

  usageOf: eachSession(({ files: [main = '', ...children] }) => [
    { agent: undefined, activities: activitiesIn(main) },
    ...children.map(subagentIn),
  ]),
};
