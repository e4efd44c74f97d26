import { readSync } from 'node:fs';
import { onWindows } from './environment';

export interface InputLimits {
  readonly silenceMs: number;
  readonly maxBytes: number;
}

interface WithPipes {
  binding(name: 'pipe_wrap'): { Pipe: new (kind: number) => { open(descriptor: number): number } };
}

const WAITING_BYTES = 256 * 1024;

/**
 * What has arrived already, which is nearly always the whole payload. `process.stdin` takes a fifth of a hook's time
 * to load, and a plain read may never return. Node's own pipe handle makes the descriptor non-blocking for nothing.
 */
function waitingInput(): Buffer {
  const buffer = Buffer.allocUnsafe(WAITING_BYTES);
  try {
    const { Pipe } = (process as unknown as WithPipes).binding('pipe_wrap');
    return buffer.subarray(0, !onWindows && new Pipe(0).open(0) === 0 ? readSync(0, buffer) : 0);
  } catch {
    // Nothing is there yet, or this Node keeps its handles to itself. The stream serves either way.
    return buffer.subarray(0, 0);
  }
}

/** The JSON object on standard input, as soon as it is whole, whether or not the input closes. Undefined if it never is. */
export function readJsonInput({ silenceMs, maxBytes }: InputLimits): Promise<unknown> {
  const waiting = waitingInput();
  const chunks = [waiting];
  const atOnce = parsed(chunks);
  if (atOnce !== undefined) return Promise.resolve(atOnce);

  return new Promise((resolve) => {
    const { stdin } = process;
    let size = waiting.length;
    const finish = (value?: unknown): void => {
      clearTimeout(timer);
      stdin.destroy();
      resolve(value);
    };
    // On a busy machine the timer may come due while input is waiting, so that gets one more turn.
    const timer = setTimeout(() => {
      const before = size;
      setImmediate(() => size === before && finish());
    }, silenceMs);
    stdin
      .on('data', (chunk: Buffer) => {
        chunks.push(chunk);
        size += chunk.length;
        timer.refresh();
        const mayBeWhole = /\}\s*$/.test(chunk.toString('latin1', Math.max(0, chunk.length - 8)));
        const value = mayBeWhole ? parsed(chunks) : undefined;
        if (value !== undefined || size > maxBytes) finish(value);
      })
      .on('end', () => finish(parsed(chunks)))
      .on('error', () => finish());
  });
}

/** PowerShell may put a byte-order mark in front, which `trim` takes off. */
function parsed(chunks: readonly Buffer[]): unknown {
  try {
    return JSON.parse(Buffer.concat(chunks).toString().trim());
  } catch {
    return undefined;
  }
}
