// What a call did, whichever host's tool it was.
import { asList, asRecord, asTexts } from '../../text/data';
// oxlint-disable-next-line no-restricted-imports -- these are the hosts' dialects, not the doorway of that name
import { patchWrites } from '../hooks/payload';
import { wordsIn } from '../records/records';
import type { ToolUse } from './conversation';

const SHELLS = /^(?:bash|powershell|shell|shell_command|exec_command|run_shell_command)$/i;
const EDITORS = /^(?:write|edit|multiedit|notebookedit|create|write_file|replace)$/i;
const SPAWNS = /^(?:agent|task|spawn_agent|invoke_agent)$/i;
const QUESTIONS = /^(?:askuserquestion|ask_user|question|request_user_input)$/i;
const TODO_LISTS = /^(?:todowrite|write_todos|update_plan)$/i;

export const startsSubagent = ({ name }: ToolUse): boolean => SPAWNS.test(name);
export const asksUser = ({ name }: ToolUse): boolean => QUESTIONS.test(name);

export function commandOf({ name, input }: ToolUse): string | undefined {
  const { command, cmd } = asRecord(input);
  return SHELLS.test(name) ? asTexts(command ?? cmd).join(' ') : undefined;
}

/** The file that it read or wrote. */
export function pathOf({ input }: ToolUse): string | undefined {
  const { file_path, filePath, path, notebook_path } = asRecord(input);
  return wordsIn(file_path ?? filePath ?? path ?? notebook_path);
}

export function filesChangedBy(call: ToolUse): string[] {
  if (call.name !== 'apply_patch') return EDITORS.test(call.name) ? asTexts(pathOf(call)) : [];
  const { patchText, input } = asRecord(call.input);
  return patchWrites(wordsIn(patchText ?? input ?? call.input) ?? '').map(({ path }) => path);
}

/** The unfinished items, if the call sets the whole to-do list. */
export function todosLeftBy({ name, input }: ToolUse): string[] | undefined {
  if (!TODO_LISTS.test(name)) return undefined;
  return asList(asRecord(input).todos ?? asRecord(input).plan)
    .map(asRecord)
    .filter(({ status }) => status !== 'completed' && status !== 'cancelled')
    .flatMap(({ content, description, step }) => wordsIn(content ?? description ?? step) ?? []);
}
