// Keeps findings.jsonl with its phases. Only the rows of a phase that moves or goes are touched.
import { readLedger } from '../../store/ledger';
import { asText, type DataRecord } from '../../text/data';
import { applyEdits, type Edit, remove, replace } from '../../text/edits';
import { splitLines } from '../../text/lines';
import { scanMarkdown } from '../../text/markdown';
import { findingsPath } from '../findings-file';
import { archivedVersions } from '../milestone-archive';
import { leadingPhaseNumber, toPhaseId } from '../phase-id';
import { versionKey } from '../roadmap/milestones';
import type { Tree } from '../tree';
import { type Fate, type Renumbering, respelled } from './renumbering';
import { shippedVersions } from './shipped';
import { renumberText } from './text';

/** The ledger's new text. A removed phase's rows go with it, or they would count against the next phase. */
export function renumberedFindings(
  tree: Tree,
  renumbering: Renumbering,
  concerns: (row: DataRecord) => boolean = () => true,
): string {
  const path = findingsPath(tree);
  const source = tree.files.text(path) ?? '';
  const lines = splitLines(source);
  const closed = new Set([...shippedVersions(tree), ...archivedVersions(tree).map(versionKey)]);
  const removedFindings = new Set<string | undefined>();
  const edits: Edit[] = [];
  for (const { line: lineNumber, row } of readLedger(tree.files, path).rows) {
    const line = lines[lineNumber - 1];
    const number = leadingPhaseNumber(asText(row.phase) ?? '');
    const id = number === undefined ? undefined : toPhaseId(number);
    const isHistory =
      id && renumbering.shipped.has(id) && closed.has(versionKey(asText(row.milestone) ?? ''));
    const fate = id && !isHistory ? renumbering.fates.get(id) : undefined;
    if (!line || !concerns(row)) continue;
    if (fate && !fate.to && row.kind === 'finding') removedFindings.add(asText(row.id));
    if (fate ? !fate.to : !id && removedFindings.has(asText(row.id)))
      edits.push(remove({ start: line.start, end: line.next }));
    else if (fate && number) edits.push(replace(line, JSON.stringify(moved(row, number, fate, renumbering))));
  }
  return applyEdits(source, edits);
}

function moved(row: DataRecord, number: string, { to }: Fate, renumbering: Renumbering): DataRecord {
  const phase = asText(row.phase)?.replace(
    number,
    respelled(number, to ?? toPhaseId(number), renumbering.spelling.files),
  );
  const where = asText(row.where);
  return {
    ...row,
    ...(phase && { phase }),
    ...(where && { where: applyEdits(where, renumberText(scanMarkdown(where), renumbering).edits) }),
  };
}
