// The .agents folder: one tree of skills and one engine, in words that hold on any host.
import { join } from 'node:path';
import { homeDir } from '../platform/environment';
import type { Target } from './host';
import { ENGINE_FOLDER, engineScript, nodeCall, skillFiles } from './rendering';
import { NEUTRAL } from './served';

/** There is no standard for agents, so their instructions are also installed as references. */
export const WITHOUT_AGENTS =
  'Where there is no such agent, `pan-tools show reference <name>` prints its instructions: have a fresh general subagent run that and follow them, or else do so yourself.';

export const sharedSkills: Target = {
  id: 'shared',
  title: 'Shared folder',
  localFolder: '.agents',
  globalFolder: (env) => join(homeDir(env), '.agents'),
  nestsAgents: true,
  readsSharedSkills: false,
  settingsFiles: [],
  model: () => undefined,

  dialect: (setup) => ({
    ...NEUTRAL,
    engine: nodeCall(engineScript(setup)),
    commandPrefix: '/pan-',
    spawn: `${NEUTRAL.spawn} ${WITHOUT_AGENTS}`,
  }),
  command: (command) => skillFiles(command),
  agent: ({ name, body }) => ({ [`${ENGINE_FOLDER}/references/${name}.md`]: body }),
  wiring: () => ({}),
};
