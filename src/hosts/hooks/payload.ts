// What the hosts' payloads and records have in common.
import { linesFromEnd } from '../../platform/tail';
import { asList, asRecord, type Data, type DataRecord, tryJsonRecord, valueAt } from '../../text/data';
import type { FileWrite, HookEvent, Moment, Reply, ToolCall } from './event';

const RECENT_BYTES = 4 * 1024 * 1024;

/** Only a value of that very type: a payload that holds anything else is not one that we know. */
export function stringAt(value: Data | undefined, ...path: string[]): string | undefined {
  const found = valueAt(value, path);
  return typeof found === 'string' && found !== '' ? found : undefined;
}

export function numberAt(value: Data | undefined, ...path: string[]): number | undefined {
  const found = valueAt(value, path);
  return typeof found === 'number' ? found : undefined;
}

/** The last rows of a transcript that hold one of `words`, newest first. Other rows are never parsed. */
export function* recentRows(
  path: string | undefined,
  words: readonly string[],
  maxBytes = RECENT_BYTES,
): Generator<DataRecord, void> {
  for (const line of path ? linesFromEnd(path, maxBytes) : []) {
    const row = words.some((word) => line.includes(word)) ? tryJsonRecord(line.toString()) : undefined;
    if (row) yield row;
  }
}

/** Whether any subagent has begun and not ended. `marks` come newest first. */
export function anyUnfinished(marks: Iterable<{ id: string | undefined; isStart: boolean }>): boolean {
  const ended = new Set<string | undefined>();
  for (const { id, isStart } of marks) {
    if (isStart && !ended.has(id)) return true;
    ended.add(id);
  }
  return false;
}

const PATCH_HEADER = /^\s*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/;

/** The files of a patch in the form that `apply_patch` takes. */
export function patchWrites(patch: string): FileWrite[] {
  const files: { path: string; lines: string[] }[] = [];
  for (const line of patch.split(/\r?\n/)) {
    const path = PATCH_HEADER.exec(line)?.[1]?.trim();
    if (path) files.push({ path, lines: [] });
    else if (line.startsWith('+')) files.at(-1)?.lines.push(line.slice(1));
  }
  return files.map(({ path, lines }) => ({ path, added: lines.join('\n') }));
}

/** A host's names for its tools and their arguments. */
export interface ToolWords {
  readonly shells: readonly string[];
  readonly editors: readonly string[];
  readonly path: readonly string[];
  readonly added: readonly string[];
  readonly dir?: string;
}

export function toolCall(
  name: string | undefined,
  input: Data | undefined,
  words: ToolWords,
): ToolCall | undefined {
  if (!name) return undefined;
  const texts = (holder: Data | undefined, keys: readonly string[]): string[] =>
    keys.flatMap((key) => stringAt(holder, key) ?? []);
  if (name === 'apply_patch') {
    const patch = stringAt(input) ?? texts(input, ['command', 'patchText', 'input']).join('\n');
    return { name, writes: patchWrites(patch) };
  }
  if (words.shells.includes(name)) {
    const command = stringAt(input, 'command') ?? '';
    const writes = command.includes('*** Begin Patch') ? patchWrites(command) : [];
    return { name, writes, command, dir: words.dir && stringAt(input, words.dir) };
  }
  const [path] = words.editors.includes(name) ? texts(input, words.path) : [];
  const added = [input, ...asList(asRecord(input).edits)].flatMap((edit) => texts(edit, words.added));
  return { name, writes: path ? [{ path, added: added.join('\n') }] : [] };
}

export function momentOf(moments: Readonly<Record<string, Moment>>, eventName: string): Moment | undefined {
  return Object.hasOwn(moments, eventName) ? moments[eventName] : undefined;
}

/** The fields that Claude Code gives every event, and that Codex and Gemini CLI have taken over. */
export function commonFields(
  payload: DataRecord,
  moment: Moment | undefined,
  words: ToolWords,
): HookEvent | undefined {
  const [session, dir, agentId] = ['session_id', 'cwd', 'agent_id'].map((key) => stringAt(payload, key));
  if (!moment || !session || !dir) return undefined;
  return {
    moment: moment === 'start' && payload.source === 'compact' ? 'compaction' : moment,
    session,
    dir,
    transcript: stringAt(payload, 'transcript_path'),
    agent: agentId ? { id: agentId, name: stringAt(payload, 'agent_type') } : undefined,
    tool: toolCall(stringAt(payload, 'tool_name'), payload.tool_input, words),
    wasResumed: payload.stop_hook_active === true,
  };
}

/** Codex voids a reply that has one key too many. */
export function commonReply({ kind, text }: Reply, hookEventName: string): DataRecord {
  if (kind === 'note') return { hookSpecificOutput: { hookEventName, additionalContext: text } };
  if (kind === 'deny')
    return {
      hookSpecificOutput: { hookEventName, permissionDecision: 'deny', permissionDecisionReason: text },
    };
  return kind === 'resume' ? { decision: 'block', reason: text } : { systemMessage: text };
}
