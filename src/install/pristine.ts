// The prompts as they were installed: the base from which the next upgrade merges the user's edits.
import { constants, deflateSync, inflateSync } from 'node:zlib';
import { systemCode } from '../error';
import type { Files } from '../hosts/host';
import { ENGINE_FOLDER } from '../hosts/rendering';
import { asText, tryJsonRecord } from '../text/data';

export const PRISTINE_FILE = `${ENGINE_FOLDER}/pristine.json`;
const FORMAT = 1;

/** Edits to prompts and rules are carried over. An edit to the compiled engine is only ever saved. */
export function isEditable(path: string): boolean {
  return /\.(?:md|toml|rules)$/.test(path);
}

export function packPristine(files: Files): string {
  const editable = Object.fromEntries(Object.entries(files).filter(([path]) => isEditable(path)));
  const deflated = deflateSync(JSON.stringify(editable), { level: constants.Z_BEST_SPEED });
  return `${JSON.stringify({ format: FORMAT, deflated: deflated.toString('base64') })}\n`;
}

/** Empty if the file is absent or damaged; edits are then saved instead of merged. */
export function unpackPristine(text: string | undefined): Files {
  const { format, deflated } = tryJsonRecord(text) ?? {};
  if (format !== FORMAT) return {};
  try {
    return JSON.parse(inflateSync(Buffer.from(asText(deflated) ?? '', 'base64')).toString()) as Files;
  } catch (error) {
    if (systemCode(error)?.startsWith('Z_')) return {};
    throw error;
  }
}
