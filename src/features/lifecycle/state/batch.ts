// Several changes to state.md, given as one JSON object.
import { UsageError } from '../../../error';
import { editState, withListEntry } from '../../../planning/state/edit';
import { renderDecision } from '../../../planning/state/lists';
import { withSectionText } from '../../../planning/state/sections';
import type { EditableTree } from '../../../planning/tree';
import { asList, type Data, isRecord, parseTypedValue } from '../../../text/data';
import { resolveBlockers, setFields } from './changes';

const FORM =
  'Give an object with any of: fields and sections (objects of texts), decisions (texts, or objects with summary, phase and rationale), blockers and resolved_blockers (texts).';

function textIn(part: string, value: Data | undefined): string {
  if (typeof value === 'number' || (typeof value === 'string' && value.trim())) return String(value);
  throw new UsageError(`"${part}" holds ${JSON.stringify(value) ?? 'nothing'} where a text belongs.`, FORM);
}

function pairsIn(part: string, given: Data): { name: string; value: string }[] {
  if (!isRecord(given)) throw new UsageError(`"${part}" is not an object.`, FORM);
  return Object.entries(given).map(([name, value]) => ({
    name: textIn(part, name),
    value: textIn(part, value),
  }));
}

function decisionIn(given: Data): string {
  const { summary, phase, rationale } = isRecord(given) ? given : { summary: given };
  const optional = (value: Data = null): string | undefined =>
    value === null ? undefined : textIn('decisions', value);
  return renderDecision({
    summary: textIn('decisions', summary),
    phase: optional(phase),
    rationale: optional(rationale),
  });
}

/** In the order in which they are applied, so that a new section cannot wipe an entry of the same batch. */
const PARTS: Readonly<Record<string, (tree: EditableTree, given: Data) => void>> = {
  sections: (tree, given) =>
    editState(
      tree,
      ...pairsIn('sections', given).map(({ name, value }) => withSectionText(name, value, 'replace')),
    ),
  fields: (tree, given) => setFields(tree, pairsIn('fields', given)),
  decisions: (tree, given) =>
    editState(tree, ...asList(given).map((decision) => withListEntry('decisions', decisionIn(decision)))),
  resolved_blockers(tree, given) {
    for (const text of asList(given)) resolveBlockers(tree, textIn('resolved_blockers', text));
  },
  blockers: (tree, given) =>
    editState(tree, ...asList(given).map((text) => withListEntry('blockers', textIn('blockers', text)))),
};

/** Returns the names of the parts that were applied. */
export function applyBatch(tree: EditableTree, json: string): string[] {
  const batch = parseTypedValue(json);
  if (!isRecord(batch) || Object.keys(batch).length === 0)
    throw new UsageError('The changes are not a JSON object with something in it.', FORM);
  const unknown = Object.keys(batch).find((part) => !Object.hasOwn(PARTS, part));
  if (unknown !== undefined) throw new UsageError(`"${unknown}" is not a kind of change.`, FORM);
  const parts = Object.entries(PARTS).filter(([part]) => part in batch);
  for (const [part, apply] of parts) apply(tree, batch[part] ?? null);
  return parts.map(([part]) => part);
}
