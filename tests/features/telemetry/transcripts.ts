// Small transcripts in the hosts' own shapes. tests/real/cost.test.ts holds the readers to the real ones.
import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';

export function addRows(file: string, rows: (object | string)[]) {
  mkdirSync(dirname(file), { recursive: true });
  appendFileSync(
    file,
    rows.map((row) => `${typeof row === 'string' ? row : JSON.stringify(row)}\n`).join(''),
  );
  return file;
}

export const minute = (count: number) => new Date(Date.UTC(2026, 2, 1, 9, count)).toISOString();

export function claudeSession(project: { home: string; dir: string }, id: string, cwd = project.dir) {
  const folder = join(project.home, '.claude', 'projects', cwd.replace(/[^A-Za-z\d]/g, '-'));
  const writer = (file: string) => {
    const thread = {
      file,
      add: (...rows) => addRows(file, rows) && thread,
      typed: (content: string, at: number) =>
        thread.add({ type: 'user', message: { role: 'user', content }, timestamp: minute(at), cwd }),
      command: (name: string, words: string, at: number) =>
        thread.typed(
          `<command-message>${name}</command-message>\n<command-name>/${name}</command-name>\n<command-args>${words}</command-args>`,
          at,
        ),
      answer(
        messageId: string,
        at: number,
        { model = 'claude-opus-5', shell, ...usage }: Record<string, any> = {},
      ) {
        const content = shell ? [{ type: 'tool_use', name: 'Bash', input: { command: shell } }] : [];
        const message = {
          id: messageId,
          role: 'assistant',
          model,
          content,
          usage: { input_tokens: 1000, output_tokens: 100, ...usage },
        };
        return thread.add({ message, type: 'assistant', timestamp: minute(at), cwd });
      },
    };
    return thread;
  };
  return {
    ...writer(join(folder, `${id}.jsonl`)),
    subagent(agentId: string, agentType: string) {
      addRows(join(folder, id, 'subagents', `agent-${agentId}.meta.json`), [{ agentType }]);
      return writer(join(folder, id, 'subagents', `agent-${agentId}.jsonl`));
    },
  };
}
