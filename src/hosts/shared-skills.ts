// The .agents folder: one tree of skills and one engine, in words that hold on any host.
import { join } from 'node:path';
import { homeDir } from '../platform/environment';
import type { Target } from './host';
import { ENGINE_FOLDER, engineScript, markdownFile, nodeCall, skillFiles } from './rendering';
import { NEUTRAL } from './served';

export const sharedSkills: Target = {
  id: 'shared',
  title: 'Shared skills',
  localFolder: '.agents',
  globalFolder: (env) => join(homeDir(env), '.agents'),
  nestsAgents: true,
  readsSharedSkills: false,
  settingsFiles: [],
  model: () => undefined,

  dialect: (setup) => ({ ...NEUTRAL, engine: nodeCall(engineScript(setup)), commandPrefix: '/pan-' }),
  command: (command) => skillFiles(command),
  // There is no standard for agents, so a host without our definitions gets them from `show agent`.
  agent: ({ name, description, body }) => ({
    [`${ENGINE_FOLDER}/agents/${name}.md`]: markdownFile({ name, description }, body),
  }),
  wiring: () => ({}),
};
