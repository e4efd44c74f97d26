// From a host's conversation to a parcel. Every text passes the redactor whole, before anything shortens it.
import type { Entry, ToolUse } from '../../../hosts/conversations/conversation';
import { commandOf, filesChangedBy, pathOf, startsSubagent } from '../../../hosts/conversations/tool-meaning';
import { isoTime } from '../../../platform/clock';
import type { Place } from '../../../platform/environment';
import { type Data, isList, isRecord } from '../../../text/data';
import { splitShellWords } from '../../../text/shell-words';
import { REDACTED, redact } from '../../repo/redaction';
import { isSecretFile } from '../../repo/secrets';
import { digestOf } from './digest';
import type { Found } from './finding';
import type { Parcel } from './parcel';
import { type PlainEntry, turnsOf } from './turns';

/** The next host can read a file or run a command again, so a long result keeps only its two ends. */
const LONGEST_TOOL_TEXT = 4000;
/** A shell's punctuation, and names in code that only look like such a file. */
const NO_PATH = /[;&|<>()]|\b(?:process|meta|Deno|Bun)\\?\.env\b/g;
const WITHHELD = `${REDACTED}, as it concerns a file of secrets`;

/** Not JSON, whose escapes would hide where a secret begins. */
function plain(value: Data | undefined): string {
  if (isList(value)) return value.map(plain).join('\n');
  if (isRecord(value))
    return Object.entries(value)
      .map(([key, item]) => `${key}: ${plain(item)}`)
      .join('\n');
  return String(value ?? '');
}

function secretFileOf(call: ToolUse): string | undefined {
  const words = splitShellWords((commandOf(call) ?? '').replace(NO_PATH, ' '));
  return [pathOf(call) ?? '', ...filesChangedBy(call), ...words].find((path) =>
    isSecretFile(path.replaceAll('\\', '/')),
  );
}

/** What is in a file such as .env is secret whatever it looks like. */
function withoutSecretFiles(entry: Entry): Entry {
  const file = entry.kind === 'tool' && secretFileOf(entry);
  if (!file) return entry;
  return {
    ...entry,
    input: commandOf(entry) ? { command: `a command on ${file}` } : { path: file },
    output: WITHHELD,
  };
}

const marksIn = (text: string): number => text.split(REDACTED).length - 1;

export function pack(
  found: Found,
  read: readonly Entry[],
  position: readonly string[],
  project: Place,
): Parcel {
  const entries = read.map(withoutSecretFiles);
  // What the host compacted would not fit the next host's context either. It still counts for the digest.
  const start = Math.max(
    0,
    entries.findLastIndex(({ kind }) => kind === 'summary'),
  );
  const scrub = (text: string): string => redact(text, project.env);
  let secrets = entries.filter((entry, index) => entry !== read[index]).length;
  let shortened = 0;

  function cleaned(text: string, longest = Infinity): string {
    const safe = scrub(text);
    secrets += Math.max(0, marksIn(safe) - marksIn(text));
    if (safe.length <= longest) return safe;
    shortened++;
    const ends = [safe.slice(0, longest / 2), safe.slice(-longest / 2)];
    // Half of a character is refused by some providers.
    return Buffer.from(ends.join(`\n[${safe.length - longest} characters left out]\n`)).toString();
  }

  const travelling = entries.slice(start).map((entry): PlainEntry => {
    if (entry.kind !== 'tool') return 'text' in entry ? { ...entry, text: cleaned(entry.text) } : entry;
    const [input = '', output] = [plain(entry.input), entry.output ?? ''].map((text) =>
      cleaned(text, LONGEST_TOOL_TEXT),
    );
    return { ...entry, input, output };
  });
  const count = (kind: Entry['kind']): number => entries.filter((entry) => entry.kind === kind).length;
  return {
    source: { host: found.host, id: found.id, updated_at: isoTime(found.updatedAt) },
    digest: digestOf(entries, { projectDir: project.dir, startDir: found.dir, position, scrub }),
    turns: turnsOf(travelling),
    left_behind: {
      secrets,
      reasoning: count('reasoning'),
      images: count('image'),
      subagents: entries.filter((entry) => entry.kind === 'tool' && startsSubagent(entry)).length,
      shortened,
      compacted: entries.slice(0, start).filter((entry) => 'text' in entry).length,
      unreadable: count('unreadable'),
      turns: 0,
    },
  };
}
