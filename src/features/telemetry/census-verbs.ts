import { defineVerb } from '../../verb/verb';
import { describeCensus, takeCensus } from './cost/census';

const usage = defineVerb({
  name: 'usage',
  summary: 'List the commands and agents that this project has used, left unfinished, or never used',
  effect: 'read',
  examples: ['usage --raw'],
  run: (_input, { tree, project }) => takeCensus(tree, project),
  raw: describeCensus,
});

export const verbs = [usage];
