// Notes each failed tool call in the trace, so that failures which keep coming back can be found.
import type { Hook } from './hook';
import { runHook } from './run';

export const hook: Hook = {
  name: 'trace-logger',
  inProject(call) {
    const { tool, failure } = call.event;
    const error = failure?.();
    if (!tool || !error) return undefined;
    // oxlint-disable-next-line typescript/no-require-imports -- on most hosts this follows calls that worked, too
    const { trace } = require('./tracing') as typeof import('./tracing');
    const context = { tool: tool.name, command: tool.command, file: tool.writes[0]?.path };
    trace(call, { type: 'error', category: 'tool_error', description: error.trim(), context });
    return undefined;
  },
};

export const main = (): Promise<void> => runHook(hook);
