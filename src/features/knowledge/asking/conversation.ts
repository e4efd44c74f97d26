// conversations/<phase>/session.json: a discussion that outlasts the session in which it began.
import { PanError } from '../../../error';
import { leadingPhaseId, type PhaseId } from '../../../planning/phase-id';
import type { EditableTree, Tree } from '../../../planning/tree';
import { timestamp } from '../../../platform/clock';
import {
  asList,
  asRecord,
  asText,
  asTexts,
  type Data,
  isList,
  jsonFileText,
  valueAt,
} from '../../../text/data';
import { syntaxOfFile, tryParse } from '../../../text/settings-syntax';

export interface Turn {
  readonly ts: string | null;
  readonly role: string;
  readonly content: string;
  readonly cites: readonly string[];
}

export interface Conversation {
  readonly file: string;
  readonly data: Data;
  readonly turns: readonly Turn[];
}

const FORMAT_VERSION = 1;

export function readConversation(tree: Tree, phase: PhaseId): Conversation {
  const folder = tree.files
    .list(tree.path('conversations'))
    .find(({ name }) => leadingPhaseId(name) === phase);
  const file = tree.path('conversations', folder?.name ?? phase, 'session.json');
  const source = tree.files.text(file);
  const data = source === undefined ? { turns: [] } : tryParse(file, source);
  const turns = valueAt(data, ['turns']);
  if (data === undefined || !isList(turns)) {
    throw new PanError('conversation_damaged', `${file} is not JSON with a list of turns.`, {
      remedy: 'Mend it, or move it away to begin again.',
    });
  }
  return {
    file,
    data,
    turns: turns.map(asRecord).map(({ ts, role, content, cites }) => ({
      ts: asText(ts) ?? null,
      role: asText(role) ?? 'user',
      content: asText(content) ?? '',
      cites: asTexts(cites),
    })),
  };
}

export function appendTurn(tree: EditableTree, phase: PhaseId, turn: Omit<Turn, 'ts'>): Conversation {
  const { file, data } = readConversation(tree, phase);
  const ts = timestamp();
  const fresh = { v: FORMAT_VERSION, phase, created: ts, last_updated: ts, turns: [] };
  const { set } = syntaxOfFile(file);
  const source = set(tree.files.text(file) ?? jsonFileText(fresh), ['last_updated'], ts);
  tree.files.write(file, set(source, ['turns', asList(valueAt(data, ['turns'])).length], { ts, ...turn }));
  return readConversation(tree, phase);
}
