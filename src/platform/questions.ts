import { createInterface } from 'node:readline';
import { isTerminal, print } from './streams';

/** Gives the line that a person types, or undefined once the input has ended. */
export type Ask = (question: string) => Promise<string | undefined>;

export async function withQuestions<T>(converse: (ask: Ask) => Promise<T>): Promise<T> {
  const reader = createInterface({ input: process.stdin, terminal: false });
  const lines = reader[Symbol.asyncIterator]();
  try {
    return await converse(async (question) => {
      print('stderr', question);
      const line = await lines.next();
      return line.done ? undefined : line.value;
    });
  } finally {
    reader.close();
  }
}

/** Whether a person is there to see a question and type the answer. */
export function canAsk(): boolean {
  return isTerminal('stdin') && isTerminal('stderr');
}
