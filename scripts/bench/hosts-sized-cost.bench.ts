// What the sample's first phase costs on Claude Code when it is lean, and what a quick task costs.
import { leanSample } from '../../tests/real/sized-jobs';
import { printPromptCost } from './prompt-cost';

async function main() {
  const { box, type } = await leanSample('claude');
  printPromptCost('A lean phase on Claude Code', box, { 'exec-lean': await type('exec-lean', '1') });
  printPromptCost('A quick task on Claude Code', box, {
    quick: await type('quick', 'Say "Try" in the usage line'),
  });
}

main();
