import { PanError } from '../../error';
import type { Place } from '../../platform/environment';
import { asList, asNumber, asRecord, type DataRecord, tryJson, valueAt } from '../../text/data';
import { askDatabase, commandOpenings, commandTyped, hasDatabase } from '../records/opencode';
import { countIn, isInside, wordsIn } from '../records/records';
import type { Conversations, Copy, Entry, Role } from './conversation';
import { leftOut, said } from './reading';
import { askHost, importWith } from './writing';

const LISTING = `select id, directory, title, time_updated,
  (select sum(length(data)) from part where session_id = session.id) as bytes from session where parent_id is null`;
const LAST_MODEL = `select json_extract(data, '$.model.providerID') || '/' || json_extract(data, '$.model.modelID') as model
  from message join session on session.id = session_id
  where parent_id is null and json_extract(data, '$.role') = 'user' order by message.time_created desc limit 1`;

function partEntries(part: DataRecord, kind: Role | 'summary'): Entry[] {
  if (part.type === 'text') return part.synthetic || part.ignored ? [] : said(kind, wordsIn(part.text));
  if (part.type === 'reasoning') return [{ kind: 'reasoning' }];
  const { status, input, output, error, metadata, attachments } = asRecord(part.state);
  const images = leftOut(
    'image',
    [part, ...asList(attachments)].filter((file) => wordsIn(asRecord(file).mime)?.startsWith('image/')),
  );
  if (part.type !== 'tool') return images;
  const exitCode = asNumber(asRecord(metadata).exit);
  const failed = status === 'completed' ? Boolean(exitCode) : status === 'error' || undefined;
  return [
    {
      kind: 'tool',
      name: wordsIn(part.tool) ?? '',
      input,
      output: wordsIn(output ?? error),
      failed,
      exitCode,
    },
    ...images,
  ];
}

/** A session goes on with the model of its last message, so the copy names one that the user has chosen. */
function usersModel(place: Place): { providerID: string; modelID: string } {
  const [last] = hasDatabase(place) ? askDatabase(place, LAST_MODEL) : [];
  const model = last?.model ?? valueAt(tryJson(askHost(place, ['opencode', 'debug', 'config'])), ['model']);
  const [, providerID, modelID] = /^([^/]+)\/(.+)/.exec(wordsIn(model) ?? '') ?? [];
  if (providerID && modelID) return { providerID, modelID };
  throw new PanError('no_model', 'OpenCode has no model to continue with.', {
    remedy: 'Send one message in OpenCode, or set "model" in its configuration, then run this again.',
  });
}

function exported(
  { id, title, turns, at }: Copy,
  place: Place,
): { info: DataRecord & { id: string }; messages: object[] } {
  const model = usersModel(place);
  const unique = id.replaceAll('-', '');
  const sessionID = `ses_${unique.slice(0, 26)}`;
  // OpenCode orders by id, and its own begin with the time, so these sort before all that follow.
  const idAt = (kind: string, index: number): string =>
    `${kind}_${String(index).padStart(12, '0')}${unique.slice(-14)}`;
  const answer = {
    ...model,
    mode: 'build',
    finish: 'stop',
    cost: 0,
    path: { cwd: place.dir, root: place.dir },
    tokens: { input: 0, output: 0, reasoning: 0, cache: { read: 0, write: 0 } },
  };
  const messages = turns.map(({ role, text, at: time }, index) => {
    const [messageID, created] = [idAt('msg', index), time.getTime()];
    const own =
      role === 'user'
        ? { model, time: { created } }
        : { ...answer, parentID: idAt('msg', index - 1), time: { created, completed: created } };
    return {
      info: { id: messageID, sessionID, role, agent: 'build', ...own },
      parts: [{ id: idAt('prt', index), sessionID, messageID, type: 'text', text }],
    };
  });
  const time = { created: at.getTime(), updated: at.getTime() };
  return {
    info: {
      id: sessionID,
      slug: 'handoff',
      projectID: 'pan',
      directory: place.dir,
      title,
      version: '1',
      time,
    },
    messages,
  };
}

export const opencodeConversations: Conversations = {
  list: (place) =>
    (hasDatabase(place) ? askDatabase(place, LISTING) : [])
      .map((row) => ({
        id: wordsIn(row.id) ?? '',
        dir: wordsIn(row.directory) ?? '',
        title: wordsIn(row.title) ?? '',
        updatedAt: countIn(row.time_updated),
        bytes: countIn(row.bytes),
      }))
      .filter(({ dir }) => isInside(place.dir, dir)),

  read({ id }, place) {
    const { messages } = asRecord(tryJson(askHost(place, ['opencode', 'export', id, '--pure'])));
    const openings = commandOpenings(place);
    return asList(messages)
      .map(asRecord)
      .flatMap(({ info, parts }) => {
        const { role, summary } = asRecord(info);
        const kind = role === 'user' ? role : summary === true ? 'summary' : 'assistant';
        return asList(parts).flatMap((part) => partEntries(asRecord(part), kind));
      })
      .map((entry) => {
        const command = entry.kind === 'user' && commandTyped(entry.text, openings);
        return command ? { ...entry, text: `/${command.name}\n${entry.text}` } : entry;
      });
  },

  write(copy, place) {
    const session = exported(copy, place);
    importWith(place, ['opencode', 'import', '--pure'], 'copy.json', JSON.stringify(session));
    return { id: session.info.id, resume: ['opencode', '--session', session.info.id] };
  },
};
