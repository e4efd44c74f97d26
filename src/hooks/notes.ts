// Approved notes, for the hooks. A project without any pays for one look at the disk.
import { join } from 'node:path';
import { notesPath } from '../planning/shared-ledgers';
import { fileFacts, textOfFile } from '../platform/files';
import type { ProjectCall } from './hook';

const HAS_PINS = /"paths":\s*\[\s*"/;

function ledgerText({ root }: ProjectCall): string {
  const file = join(root.projectDir, notesPath(root));
  return fileFacts(file)?.size ? textOfFile(file) : '';
}

type Delivery = typeof import('./note-delivery');
// oxlint-disable-next-line typescript/no-require-imports -- the guard runs before every edit
const delivery = (): Delivery => require('./note-delivery') as Delivery;

export function notesAtStart(call: ProjectCall): string | undefined {
  return ledgerText(call) ? delivery().atStart(call) : undefined;
}

export function notesBeforeEdit(call: ProjectCall, paths: readonly string[]): string | undefined {
  return paths.length > 0 && HAS_PINS.test(ledgerText(call)) ? delivery().beforeEdit(call, paths) : undefined;
}
