export interface InputLimits {
  readonly silenceMs: number;
  readonly maxBytes: number;
}

/**
 * The JSON object on standard input, as soon as it is whole. Undefined if it never is. A plain read would be
 * quicker, but could not be given up on when the other side neither writes nor closes.
 */
export function readJsonInput({ silenceMs, maxBytes }: InputLimits): Promise<unknown> {
  return new Promise((resolve) => {
    const { stdin } = process;
    const chunks: Buffer[] = [];
    let size = 0;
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
        const mayBeWhole = chunk
          .toString('latin1', Math.max(0, chunk.length - 8))
          .trimEnd()
          .endsWith('}');
        const value = mayBeWhole ? parsed(Buffer.concat(chunks).toString()) : undefined;
        if (value !== undefined || size > maxBytes) finish(value);
      })
      .on('end', () => finish(parsed(Buffer.concat(chunks).toString())))
      .on('error', () => finish());
  });
}

/** PowerShell may put a byte-order mark in front, which `trim` takes off. */
function parsed(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}
