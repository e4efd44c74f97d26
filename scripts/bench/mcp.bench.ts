// A warm MCP server's round trip over its pipes, beside the same question to a new process.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { RESOURCES } from '../../src/mcp/surface';
import { panTools } from '../../tests/support/built';
import { projectWith } from '../../tests/support/project';
import { checkout } from '../../tests/support/scratch';
import { measure, printTable } from './measure';

const ROUNDS = 101;
const { dir, env } = projectWith({
  phases: Array.from({ length: 10 }, (_, index) => ({
    name: `Part ${index + 1}`,
    plans: 3,
    done: index < 5 ? 3 : 0,
  })),
});
const server = spawn(process.execPath, [join(checkout, 'bin/mcp-server.cjs')], { cwd: dir, env });
const replies = createInterface(server.stdout)[Symbol.asyncIterator]();

async function medianMs(method: string, params: object) {
  const times = [];
  for (let id = 0; id < ROUNDS; id++) {
    const started = performance.now();
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
    const { value } = await replies.next();
    times.push(performance.now() - started);
    const { result } = JSON.parse(value);
    if (!result || result.isError) throw new Error(value);
  }
  return times.sort((a, b) => a - b)[ROUNDS >> 1];
}

async function main() {
  const rows: [string, number][] = [];
  for (const uri of Object.keys(RESOURCES)) rows.push([uri, await medianMs('resources/read', { uri })]);
  for (const name of ['pan_next_action', 'pan_roadmap_analyze'])
    rows.push([name, await medianMs('tools/call', { name })]);
  server.stdin.end();
  const [empty, cold] = measure([{ name: 'pan-tools progress', args: [panTools, 'progress'], dir }], 11);
  printTable('A warm MCP server on 10 phases and 30 plans; the ratio is to an empty Node script', [
    ['', 'ratio', 'ms'],
    ...[...rows, [cold.name, cold.ms] as const].map(([name, ms]) => [
      name,
      (ms / empty.ms).toFixed(2),
      ms.toFixed(1),
    ]),
  ]);
}
void main();
