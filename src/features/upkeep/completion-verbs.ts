import { choice } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { offersOf } from './completion/offers';
import { SCRIPTS } from './completion/scripts';

const completion = defineVerb({
  name: 'completion',
  summary:
    "Print a shell's script for completing verbs, flags and settings; its first line says where it goes",
  effect: 'read',
  tree: 'optional',
  args: { shell: choice('The shell', ['bash', 'zsh', 'fish']) },
  examples: ['completion bash'],
  printsText: true,
  run: ({ shell }, { allVerbs }) => ({ shell, script: SCRIPTS[shell](offersOf(allVerbs())) }),
  raw: ({ script }) => script,
});

export const verbs = [completion];
