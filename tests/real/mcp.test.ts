import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { RESOURCES, TOOLS } from '../../src/mcp/surface';
import { samplePackage } from '../install/sample-package';
import { projectWith } from '../support/project';
import { checkout } from '../support/scratch';
import { treeFiles } from '../support/trees';
import { HOSTS, Sandbox } from './support/sandbox';

const PHASES = ['Dough', 'Sourdough starter'];
const input = { query: '2' };
const CALLS = {
  claude: { name: 'mcp__pan__pan_find_phase', input },
  codex: { name: 'exec', input: `text(await tools.mcp__pan__pan_find_phase(${JSON.stringify(input)}))` },
  gemini: { name: 'mcp_pan_pan_find_phase', input },
  opencode: { name: 'pan_pan_find_phase', input },
  copilot: { name: 'pan-pan_find_phase', input },
};

const pan = samplePackage({ runnable: true });
const plan = Object.entries(treeFiles({ phases: PHASES.map((name) => ({ name, plans: 1 })) })).map(
  ([path, text]) => [`.planning/${path}`, text],
);

for (const host of HOSTS) {
  test(`${host}: the model calls a tool of the server that the installer registered`, async () => {
    const box = new Sandbox(host, { ...Object.fromEntries(plan), 'src/main.js': '' });
    await box.install([`--${host}`], pan);
    let result: string;

    const { complaints } = await box.prompt('Where is phase 2?', undefined, {
      // These two look for a project's servers only in the folder that they are launched in.
      cwd: ['gemini', 'copilot'].includes(host) ? '.' : 'src',
      flags: host === 'claude' ? ['--allowedTools=mcp__pan'] : [],
      model({ parts, tools }) {
        result ??= parts.find(({ role }) => role === 'tool')?.text;
        return result === undefined && tools.length > 0
          ? { calls: [{ id: 'call_1', ...CALLS[host] }] }
          : { text: 'There.' };
      },
    });

    assert.match(result, /02-sourdough-starter/);
    assert.deepEqual(complaints, []);
  });
}

const official = createRequire(join(process.env.PAN_TEST_MCP_CLIENT, 'package.json'));
const ERAS = { legacy: 'legacy', modern: { pin: '2026-07-28' } };

for (const [era, mode] of Object.entries(ERAS)) {
  test(`the official client lists, calls and reads, in the protocol's ${era} era`, async (t) => {
    const { Client } = official('@modelcontextprotocol/client');
    const { StdioClientTransport } = official('@modelcontextprotocol/client/stdio');
    const project = projectWith({ phases: PHASES });
    const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
    t.after(() => client.close());
    await client.connect(
      new StdioClientTransport({
        command: process.execPath,
        args: [join(checkout, 'bin/mcp-server.cjs')],
        cwd: project.dir,
        env: project.env,
      }),
    );

    assert.equal(client.getProtocolEra(), era);
    assert.deepEqual(
      (await client.listTools()).tools.map(({ name }) => name),
      Object.keys(TOOLS),
    );
    assert.deepEqual(
      (await client.listResources()).resources.map(({ uri }) => uri),
      Object.keys(RESOURCES),
    );
    const { content } = await client.callTool({ name: 'pan_next_action', arguments: {} });
    assert.deepEqual(JSON.parse(content[0].text), await project.run('next-action'));
    const { contents } = await client.readResource({ uri: 'pan://progress' });
    assert.deepEqual(JSON.parse(contents[0].text), await project.run('progress'));
  });
}
