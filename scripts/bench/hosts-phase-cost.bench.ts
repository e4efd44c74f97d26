// What planning and executing the sample's two-plan phase costs on Claude Code.
import { runMainJob } from '../../tests/real/main-job';
import { printPromptCost } from './prompt-cost';

async function main() {
  const { box, planned, executed } = await runMainJob('claude');
  printPromptCost('A two-plan phase on Claude Code', box, { 'plan-phase': planned, 'exec-phase': executed });
}

main();
