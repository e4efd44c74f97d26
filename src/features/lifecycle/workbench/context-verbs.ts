import { requirePhase } from '../../../planning/phases';
import { sha256 } from '../../../platform/hash';
import { aligned } from '../../../text/wording';
import { optional, phaseId, toggle } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { cachedContext } from './cached-context';
import { contextBudget } from './context-budget';
import { workingPhase } from './working-phase';

const budget = defineVerb({
  name: 'context-budget',
  summary: "Estimate how much of a context window the planning files and a phase's plans take",
  effect: 'read',
  args: { phase: optional(phaseId('The phase (default: the current one)')) },
  examples: ['context-budget --raw', 'context-budget 2'],
  run: ({ phase }, { tree }) => contextBudget(tree, phase ? requirePhase(tree, phase) : workingPhase(tree)),
  raw: ({ status, currentPhase, tokens, contextWindow, budgetUtilization, cache, recommendation }) =>
    [
      `Context budget${currentPhase ? ` of phase ${currentPhase}` : ''}: ${status}, ${(100 * budgetUtilization).toFixed(1)}% of ${contextWindow} tokens`,
      aligned(
        Object.entries(tokens).map(([name, count]) => [name, String(count)]),
        '  ',
      ),
      `Read again and again: ${cache.total_tokens} tokens (${cache.status})`,
      recommendation,
    ].join('\n'),
});

const prime = defineVerb({
  name: 'cache prime',
  summary: 'Print the planning files that seldom change, and a hash of them; only the host can cache them',
  effect: 'read',
  flags: { summary: toggle("Leave out the files' text") },
  examples: ['cache prime --summary'],
  run({ summary }, { tree }) {
    const { blocks, totalBytes, totalTokens, status } = cachedContext(tree);
    return {
      blocks: blocks.map(({ content, ...facts }) => (summary ? facts : { ...facts, content })),
      total_bytes: totalBytes,
      total_tokens: totalTokens,
      status,
      sha: sha256(JSON.stringify(blocks.map(({ path, content }) => [path, content]))).slice(0, 16),
    };
  },
});

export const verbs = [budget, prime];
