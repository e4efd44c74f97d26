// Why the gate last refused each phase, kept on this machine for someone who was not there to see it.
import type { Phase } from '../../../planning/phases';
import { nowMs } from '../../../platform/clock';
import { ifTheDiskAllows, listFolder, readBytes, removeFile, replaceFile } from '../../../platform/files';
import { preparePrivateFolder, privatePath, type Store } from '../../../store/store';
import { asNumber, asRecord, asText, asTexts } from '../../../text/data';
import { tryParse } from '../../../text/settings-syntax';
import type { OutsideContext } from '../../../verb/context';
import { letsThrough } from './report';
import type { GateVerdict } from './verdict';

const FOLDER = 'refusals';
const FORMAT = 1;

export interface Refusal {
  readonly phase: string;
  readonly at: number;
  readonly reasons: readonly string[];
}

export function noteVerdict({ store, dryRun }: OutsideContext, phase: Phase, verdict: GateVerdict): void {
  if (dryRun) return;
  const file = privatePath(store, FOLDER, `${phase.padded}.json`);
  const reasons = verdict.reasons.map(({ message }) => message);
  ifTheDiskAllows(() => {
    if (letsThrough(verdict)) return removeFile(file);
    preparePrivateFolder(store);
    replaceFile(file, JSON.stringify({ v: FORMAT, phase: phase.number, at: nowMs(), reasons }));
  });
}

export function lastRefusals(store: Pick<Store, 'projectDir' | 'treeDir'>): Refusal[] {
  return listFolder(privatePath(store, FOLDER)).flatMap(({ name }) => {
    const { v, phase, at, reasons } = asRecord(
      tryParse(name, String(readBytes(privatePath(store, FOLDER, name)))),
    );
    return v === FORMAT
      ? { phase: asText(phase) ?? '', at: asNumber(at) ?? 0, reasons: asTexts(reasons) }
      : [];
  });
}
