// OpenCode runs no commands as hooks. Our plugin does, and this reads what the plugin sends.
import { join } from 'node:path';
import type { HookDialect } from './event';
import { momentOf, numberAt, stringAt, toolCall } from './payload';

export const MOMENTS = {
  'session.created': 'start',
  'tool.execute.before': 'before-tool',
  'tool.execute.after': 'after-tool',
  'tool.failed': 'after-tool',
  'session.compacting': 'compaction',
  'session.idle': 'stop',
} as const;

const TOOLS = {
  shells: ['bash'],
  editors: ['write', 'edit', 'multiedit'],
  path: ['filePath'],
  added: ['content', 'newString'],
  dir: 'workdir',
};

export const dialect: HookDialect = {
  read(payload, eventName) {
    const moment = momentOf(MOMENTS, eventName);
    const [session, dir, parent] = ['session', 'dir', 'parent'].map((key) => stringAt(payload, key));
    if (!moment || !session || !dir) return undefined;
    const [used, limit] = [numberAt(payload, 'used'), numberAt(payload, 'limit')];
    return {
      moment: moment === 'stop' && parent ? 'agent-stop' : moment,
      session: parent ?? session,
      dir,
      agent: parent ? { id: session, name: stringAt(payload, 'agent') } : undefined,
      tool: toolCall(stringAt(payload, 'tool'), payload.args, TOOLS),
      wasResumed: payload.wasResumed === true,
      failure: () => stringAt(payload, 'error'),
      context: () => (used && limit ? { used, limit } : undefined),
      hasRunningAgents: () => payload.hasRunningAgents === true,
    };
  },
  write: ({ kind, text }) => ({ kind, text }),
  deafAt: [],
  hasLateRecords: true,
  projectFiles: (projectDir) => [join(projectDir, '.opencode/plugins/pan-wizard.js')],
};
