// Reads and writes the JSON files under focus/.
import { PanError } from '../../../error';
import type { EditableTree, Tree } from '../../../planning/tree';
import { asNumber, asRecord, type DataRecord, jsonFileText } from '../../../text/data';
import { ParseError, parseJsonc } from '../../../text/jsonc';

const VERSION = 1;

/** `isWhole` says whether it has what its kind of file cannot do without. */
export function readStored(
  tree: Tree,
  path: string,
  code: string,
  isWhole: (data: DataRecord) => boolean,
): DataRecord | undefined {
  const source = tree.files.text(path);
  if (source === undefined) return undefined;
  const refuse = (why: string, remedy = 'Restore it from git, or delete it and start again.'): never => {
    throw new PanError(code, `${path} cannot be read: ${why}`, { remedy });
  };
  try {
    const data = asRecord(parseJsonc(source).value);
    if ((asNumber(data.v) ?? VERSION) > VERSION) refuse('a later PAN wrote it.', 'Update PAN.');
    return isWhole(data) ? data : refuse('it lacks fields that it needs.');
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    return refuse(error.message);
  }
}

export function writeStored(tree: EditableTree, path: string, data: object): void {
  tree.files.write(path, jsonFileText({ v: VERSION, ...data }));
}
