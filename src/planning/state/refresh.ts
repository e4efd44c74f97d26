// Brings the frontmatter of state.md into step with its body and the disk.
import { timestamp } from '../../platform/clock';
import { asText, type Data, type DataRecord, isRecord, valueAt, withTextScalars } from '../../text/data';
import { setFrontmatter, setFrontmatterKeys } from '../../text/frontmatter-edit';
import { leadingPhaseId } from '../phase-id';
import type { EditableTree } from '../tree';
import { deriveFrontmatter } from './derived';
import { isStatusWord, requireState } from './state';

interface Change {
  readonly path: readonly [string, ...string[]];
  readonly value: Data;
}

export function refreshFrontmatter(tree: EditableTree, sourceBefore: string): void {
  const state = requireState(tree);
  const { data, root } = state.frontmatter;
  if (!root) return;
  const changes = Object.entries(deriveFrontmatter(tree, state)).flatMap(([key, value]) =>
    changesAt(data, [key], key === 'paused_at' && data.paused_at ? (value ?? null) : value),
  );
  if (changes.length === 0 && state.source === sourceBefore) return;
  changes.push(...changesAt(data, ['last_updated'], timestamp()));
  const topLevel = changes.flatMap(({ path: [key, inner], value }) => (inner ? [] : [[key, value] as const]));
  const nested = changes.filter(({ path }) => path.length > 1);
  tree.files.write(
    state.path,
    nested.reduce(
      (text, { path, value }) => setFrontmatter(text, path, value),
      setFrontmatterKeys(state.source, topLevel),
    ),
  );
}

/** Keys are added only to a block that is PAN's own. In any other, only those that are there are kept true. */
function changesAt(data: DataRecord, path: Change['path'], value: Data | undefined): Change[] {
  const isOurs = 'pan_state_version' in data;
  const written = valueAt(data, path);
  if (written === undefined) return isOurs && value !== undefined && value !== null ? [{ path, value }] : [];
  if (isRecord(value))
    return Object.keys(value).flatMap((key) => changesAt(data, [...path, key], value[key]));
  if (value === undefined || written === withTextScalars(value)) return [];
  const isSamePhase =
    path[0] === 'current_phase' &&
    value !== null &&
    leadingPhaseId(asText(written) ?? '') === leadingPhaseId(asText(value) ?? '');
  // Another tool's block holds one of its own words for the status, never the body's free text.
  const isForeignStatus = path[0] === 'status' && !isOurs && !isStatusWord(value);
  return isSamePhase || isForeignStatus ? [] : [{ path, value }];
}
