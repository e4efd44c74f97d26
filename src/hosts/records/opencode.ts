// OpenCode keeps its sessions in SQLite, and `opencode db` answers questions about them.
import { join } from 'node:path';
import { PanError } from '../../error';
import { homeDir, type Place } from '../../platform/environment';
import { listFolder, textOfFile } from '../../platform/files';
import { runPatiently } from '../../platform/processes/patient-run';
import { asList, asRecord, type DataRecord, tryJson } from '../../text/data';
import { groupBy } from '../../text/groups';
import { normalized } from '../../text/lines';
import { instructionsIn } from '../instructions';
import { opencode } from '../opencode';
import {
  type Activity,
  countIn,
  engineCallIn,
  isInside,
  PROMPT_LENGTH,
  promptOf,
  type Records,
  timeIn,
  wordsIn,
} from './records';

const PATIENCE_SECONDS = 60;
/** Keeps a query within the shortest limit on a command line, and its answer small. */
const SESSIONS_AT_ONCE = 100;
const MIN_OPENING = 12;

export function hasDatabase({ env }: Place): boolean {
  const data = join(env.XDG_DATA_HOME || join(homeDir(env), '.local', 'share'), 'opencode');
  return listFolder(data).some(({ name }) => name.endsWith('.db'));
}

export function askDatabase(place: Place, query: string): DataRecord[] {
  const argv = ['opencode', 'db', query.replace(/\s+/g, ' '), '--format', 'json', '--pure'];
  const { status, stdout, stderr } = runPatiently(place, argv, PATIENCE_SECONDS);
  if (status === 0) return asList(tryJson(stdout)).map(asRecord);
  throw new PanError(
    'records_unreadable',
    `"opencode db" could not read OpenCode's sessions: ${stderr.trim().split('\n').at(-1)}`,
    {
      remedy: 'Check that "opencode db path" works in this shell.',
    },
  );
}

const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** Every request, prompt and call of the engine under some sessions, in order. */
const activityQuery = (ids: readonly string[]): string => `
  with recursive family(id, root) as (
    select id, id from session where id in (${ids.map(quoted).join(',')})
    union select session.id, root from session join family on parent_id = family.id)
  select root, family.id as thread, part.id as id, part.time_created as at,
    json_extract(message.data, '$.agent') as agent, json_extract(message.data, '$.modelID') as model,
    json_extract(part.data, '$.tokens') as tokens, json_extract(part.data, '$.cost') as cost,
    json_extract(part.data, '$.state.input.command') as command,
    substr(json_extract(part.data, '$.text'), 1, ${PROMPT_LENGTH * 3}) as text
  from family join part on part.session_id = family.id join message on message.id = part.message_id
  where json_extract(part.data, '$.type') = 'step-finish'
    or instr(json_extract(part.data, '$.state.input.command'), 'pan-tools')
    or (json_extract(message.data, '$.role') = 'user' and json_extract(part.data, '$.type') = 'text'
      and json_extract(part.data, '$.synthetic') is null)
  order by part.time_created, part.id`;

interface Opening {
  readonly name: string;
  readonly opening: string;
}

/** OpenCode records a command's text but not its name, so each installed command is known by how it opens. */
export function commandOpenings({ dir, env }: Place): Opening[] {
  return [join(dir, opencode.localFolder), opencode.globalFolder(env)]
    .map((folder) => join(folder, 'commands'))
    .flatMap((folder) =>
      listFolder(folder)
        .filter(({ name, kind }) => kind !== 'folder' && /^pan-.*\.md$/.test(name))
        .map(({ name }) => {
          const body = instructionsIn(name, textOfFile(join(folder, name)));
          return {
            name: name.replace(/\.md$/, ''),
            opening: body.replace(/\$ARGUMENTS[^]*/, '').slice(0, PROMPT_LENGTH * 2),
          };
        }),
    )
    .filter(({ opening }) => opening.length >= MIN_OPENING)
    .sort((a, b) => b.opening.length - a.opening.length);
}

/** The command that a recorded prompt came from, and the text after its opening. */
export function commandTyped(
  recorded: string,
  openings: readonly Opening[],
): { name: string; rest: string } | undefined {
  const text = normalized(recorded);
  const command = openings.find(({ opening }) => text.startsWith(opening));
  return command && { name: command.name, rest: text.slice(command.opening.length) };
}

function activitiesOf(row: DataRecord, openings: readonly Opening[]): Activity[] {
  const text = wordsIn(row.text);
  if (text) {
    const command = commandTyped(text, openings);
    return [promptOf(command ? `/${command.name} ${command.rest}` : text)];
  }
  if (!row.tokens) return engineCallIn(row.command);
  const { input, output, reasoning, cache } = asRecord(tryJson(wordsIn(row.tokens)));
  const tokens = {
    input: countIn(input),
    output: countIn(output) + countIn(reasoning),
    cacheRead: countIn(asRecord(cache).read),
    cacheWrite: countIn(asRecord(cache).write),
    cacheWrite1h: 0,
  };
  // It writes a cost of 0 for a model whose price it does not know.
  const dollars = countIn(row.cost) || undefined;
  return [
    {
      kind: 'request',
      id: wordsIn(row.id) ?? '',
      at: timeIn(row.at),
      model: wordsIn(row.model),
      tokens,
      dollars,
    },
  ];
}

export const opencodeRecords: Records = {
  sessionAt: () => undefined,

  sessionsIn(place) {
    if (!hasDatabase(place)) return [];
    return askDatabase(place, 'select id, directory, time_created from session where parent_id is null')
      .map((row) => ({
        id: wordsIn(row.id) ?? '',
        dir: wordsIn(row.directory) ?? '',
        startedAt: timeIn(row.time_created),
        files: [],
      }))
      .filter((session) => isInside(place.dir, session.dir));
  },

  *usageOf(sessions, place) {
    const openings = commandOpenings(place);
    for (let start = 0; start < sessions.length; start += SESSIONS_AT_ONCE) {
      const batch = sessions.slice(start, start + SESSIONS_AT_ONCE);
      const rows = groupBy(askDatabase(place, activityQuery(batch.map(({ id }) => id))), ({ root }) => root);
      for (const session of batch) {
        const threads = groupBy(rows.get(session.id) ?? [], ({ thread }) => wordsIn(thread) ?? '');
        yield {
          session,
          threads: [...threads].map(([id, own]) => ({
            agent: id === session.id ? undefined : { id, name: wordsIn(own[0]?.agent) },
            activities: own.flatMap((row) => activitiesOf(row, openings)),
          })),
        };
      }
    }
  },
};
