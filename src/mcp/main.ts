import { currentPlace } from '../platform/environment';
import { inputLines } from '../platform/input-lines';
import { withCleanUp } from '../platform/processes/interruption';
import { print } from '../platform/streams';
import { Connection } from './json-rpc';
import { handlerAt } from './methods';

const MAX_LINE_CHARACTERS = 4 * 1024 * 1024;

/** Serves until the input ends and every request has been answered. A signal cancels those that remain. */
export async function main(): Promise<void> {
  const connection = new Connection(handlerAt(currentPlace()), (line) => print('stdout', `${line}\n`));
  const pending = new Set<Promise<unknown>>();
  const serve = async (): Promise<void> => {
    for await (const line of inputLines(MAX_LINE_CHARACTERS)) {
      const answered: Promise<unknown> = connection.receive(line).then(() => pending.delete(answered));
      pending.add(answered);
    }
    await Promise.all(pending);
  };
  await withCleanUp(() => connection.cancelAll(), serve);
}
