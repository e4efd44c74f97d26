// Clean-up that also happens when the user presses Ctrl-C.

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const pending: (() => void)[] = [];

function interrupted(signal: NodeJS.Signals): void {
  for (const name of SIGNALS) process.off(name, interrupted);
  for (const cleanUp of pending.splice(0).reverse()) cleanUp();
  // Dying by the signal tells a calling shell to stop too.
  process.kill(process.pid, signal);
}

/** Runs `cleanUp` when `action` ends, however it ends. */
export async function withCleanUp<T>(cleanUp: () => void, action: () => Promise<T>): Promise<T> {
  if (pending.push(cleanUp) === 1) for (const name of SIGNALS) process.on(name, interrupted);
  try {
    return await action();
  } finally {
    pending.splice(pending.indexOf(cleanUp), 1);
    cleanUp();
    if (pending.length === 0) for (const name of SIGNALS) process.off(name, interrupted);
  }
}
