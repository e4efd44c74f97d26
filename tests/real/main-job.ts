import assert from 'node:assert/strict';
import type { HostId } from '../../src/hosts/host';
import { scriptedTeam, startingFiles, type Story } from '../../scripts/demo/scripted-team';
import { Sandbox } from './support/sandbox';

/** Installs PAN into the sample project, and types the three commands into a real host. */
export async function runMainJob(host: HostId, story: Partial<Story> = {}) {
  const box = new Sandbox(host, startingFiles());
  await box.install();
  const team = scriptedTeam({ engineCalls: (text) => box.engineCalls(text), ...story });
  const type = async (command: keyof typeof team, words: string) => {
    const run = await box.run(command, words, team[command]);
    assert.deepEqual(run.complaints, [], `${host} complained during ${command}`);
    return run;
  };
  const started = await type('new-project', 'a bill splitter');
  const planned = await type('plan-phase', '1');
  const executed = await type('exec-phase', '1');
  return { box, started, planned, executed };
}
