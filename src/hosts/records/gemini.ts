// tmp/<project's slug>/chats/session-<time>-<id>.jsonl, with subagents under chats/<session>/.
import { basename, dirname, join } from 'node:path';
import { listFolder, textOfFile } from '../../platform/files';
import { asList, asRecord, type DataRecord } from '../../text/data';
import { gemini } from '../gemini';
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
  timeIn,
  wordsIn,
} from './records';
import { tokensOfPrompt } from './tokens';
import { transcriptsIn } from './transcript-files';

const projectOf = (slugFolder: string): string => textOfFile(join(slugFolder, '.project_root')).trim();

function sessionAt(transcript: string): Session | undefined {
  const opening = firstRowWith(transcript, '"sessionId"');
  const id = wordsIn(opening?.sessionId);
  const folder = dirname(transcript);
  if (!id) return undefined;
  if (opening?.kind === 'subagent') {
    const mains = transcriptsIn(dirname(folder)).filter((file) =>
      file.includes(basename(folder).slice(0, 8)),
    );
    return mains.map(sessionAt).find((session) => session?.id === basename(folder));
  }
  return {
    id,
    dir: projectOf(dirname(folder)),
    startedAt: timeIn(opening?.startTime),
    files: [transcript, ...transcriptsIn(join(folder, basename(id)))],
  };
}

function typed(row: DataRecord): Activity[] {
  const [first] = asList(row.displayContent ?? row.content);
  const text = wordsIn(first) ?? wordsIn(asRecord(first).text);
  return text && !text.startsWith('<') ? [promptOf(text)] : [];
}

/** A subagent's file does not name it, so `names` is filled from the calls that started them. */
function activitiesIn(file: string, names: Map<string, string | undefined>): Activity[] {
  const activities: Activity[] = [];
  // Rows that a compression or a rewind takes out of the conversation were paid for all the same.
  for (const row of rowsWith(file, '"type":"gemini"', '"type":"user"')) {
    if (row.type === 'user') activities.push(...typed(row));
    for (const { agentId, args } of asList(row.toolCalls).map(asRecord)) {
      if (typeof agentId === 'string') names.set(agentId, wordsIn(asRecord(args).agent_name));
      activities.push(...engineCallIn(asRecord(args).command));
    }
    if (row.type !== 'gemini' || !row.tokens) continue;
    const { input, output, cached, thoughts, tool } = asRecord(row.tokens);
    activities.push({
      kind: 'request',
      id: wordsIn(row.id) ?? '',
      at: timeIn(row.timestamp),
      model: wordsIn(row.model),
      tokens: tokensOfPrompt(
        countIn(input) + countIn(tool),
        countIn(output) + countIn(thoughts),
        countIn(cached),
      ),
    });
  }
  return activities;
}

export const geminiRecords: Records = {
  sessionAt,

  sessionsIn: ({ dir, env }, folder = gemini.globalFolder(env), warn) =>
    eachReadable(listFolder(join(folder, 'tmp')), warn, ({ name }) => {
      const slugFolder = join(folder, 'tmp', name);
      const files = isInside(dir, projectOf(slugFolder)) ? transcriptsIn(join(slugFolder, 'chats')) : [];
      return eachReadable(files, warn, sessionAt);
    }),

  usageOf: eachSession(({ files }) => {
    const names = new Map<string, string | undefined>();
    return files.map((file, index) => {
      const id = basename(file, '.jsonl');
      return {
        agent: index === 0 ? undefined : { id, name: names.get(id) },
        activities: activitiesIn(file, names),
      };
    });
  }),
};
