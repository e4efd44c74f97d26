/** The result of `action`, or undefined if it takes too long. For patterns that someone else wrote. */
export function withinTime<T>(ms: number, action: () => T): T | undefined {
  try {
    const vm = require('node:vm') as typeof import('node:vm');
    return vm.runInNewContext('action()', { action }, { timeout: ms }) as T;
  } catch (error) {
    if ((error as { code?: string }).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  }
}
