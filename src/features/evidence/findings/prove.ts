// A finding is an opinion until a command fails because of it. When that command passes, it is mended.
import { PanError } from '../../../error';
import { appendFindingRows, type Row } from '../../../planning/findings-file';
import { timestamp } from '../../../platform/clock';
import type { OutsideContext } from '../../../verb/context';
import { reproduce, type Reproduction, UNKNOWN_CODE } from '../debug/reproduction';
import type { Finding, FindingStatus } from './ledger';
import { requireFinding } from './selection';

export interface Proved extends Reproduction {
  readonly id: string;
  readonly status: FindingStatus;
}

export async function proveFinding(
  context: OutsideContext,
  { id, proof }: Finding,
  seconds: number,
  command = proof?.command,
): Promise<Proved> {
  if (!command) {
    throw new PanError('no_proof', `No command has been seen to fail because of ${id}.`, {
      remedy: 'Write a test that shows the fault, and pass the command that runs it as --command.',
    });
  }
  const failedOn = command === proof?.command ? (proof.fingerprint ?? UNKNOWN_CODE) : undefined;
  const { reproduction, code } = await reproduce(context, command, failedOn, seconds);
  const status = context.transact((tree) => {
    const now = (): FindingStatus => requireFinding(tree, id).status;
    const rows: Row[] = [];
    if (reproduction.state === 'reproduced' && (code !== failedOn || now() === 'fixed'))
      rows.push({ kind: 'proof', id, command, fingerprint: code });
    if (reproduction.state === 'fixed' && now() !== 'fixed')
      rows.push({
        kind: 'disposition',
        id,
        disposition: 'fixed',
        reason: `Failed before and passes now: ${command}`,
        auto: true,
      });
    appendFindingRows(tree, rows, timestamp());
    return now();
  });
  return { id, status, ...reproduction };
}
