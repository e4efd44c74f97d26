// A requirement is known by its id, so two that were given one id are a conflict.
import type { Line } from '../../text/lines';
import { parseListItem } from '../../text/list-items';
import { scanMarkdown } from '../../text/markdown';
import { mapVersions, type Side, type Versions } from '../../text/three-way';
import { REQUIREMENT_ID, requirementKey } from '../requirement-ids';
import { readBlocks } from './blocks';
import { figureAfter, withChangesSummed } from './figures';
import { mergeBlocks } from './markdown';

const LEADING_ID = new RegExp(String.raw`^[*_~\x60[]{0,4}(${REQUIREMENT_ID})(?![\w-])`);
const TOTALS = [String.raw`(?:v[\d.]+ |total )?requirements`, 'mapped(?: to phases)?'].map(figureAfter);

function idOn(line: Line): string | undefined {
  const id = LEADING_ID.exec(parseListItem(line)?.text ?? '')?.[1];
  return id && requirementKey(id);
}

export function mergeRequirements(texts: Versions<string>, preferred: Side): string {
  const ids = mapVersions(
    texts,
    (text) => new Set(scanMarkdown(text).lines.flatMap((line) => idOn(line) ?? [])),
  );
  const twice = [...ids.ours].filter((id) => ids.theirs.has(id) && !ids.base.has(id)).length;
  const summed = TOTALS.reduce((versions, total) => withChangesSummed(versions, total, { twice }), texts);
  const blocks = mapVersions(withChangesSummed(summed, figureAfter('unmapped')), (text) =>
    readBlocks(scanMarkdown(text), idOn),
  );
  return mergeBlocks(blocks, { preferred });
}
