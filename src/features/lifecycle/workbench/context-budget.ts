// How much of a context window a phase's planning files take, before any code is read.
import type { Phase } from '../../../planning/phases';
import type { DocumentName, Tree } from '../../../planning/tree';
import { normalized } from '../../../text/lines';
import { estimateTokens } from '../../../text/wording';
import { cachedContext, type ContextStatus, statusAt } from './cached-context';

const CONTEXT_WINDOW = 200_000;
export const UTILIZATION_LIMITS = { warning: 0.6, critical: 0.8 };

export interface ContextBudget {
  readonly status: ContextStatus;
  readonly currentPhase: string | null;
  readonly tokens: Readonly<
    Record<'project' | 'requirements' | 'roadmap' | 'state' | 'plans' | 'total', number>
  >;
  readonly plans: readonly { id: string; tokens: number; done: boolean }[];
  readonly contextWindow: number;
  /** From 0 to 1, or more if they do not fit. */
  readonly budgetUtilization: number;
  readonly cache: { status: ContextStatus; block_count: number; total_bytes: number; total_tokens: number };
  readonly recommendation: string;
}

const REMEDIES = {
  project: 'Shorten project.md to what still holds.',
  requirements: 'Close the milestone when you can, which archives its requirements.',
  roadmap: 'Run "pan-tools roadmap compact".',
  state: 'Run "pan-tools state compact".',
  plans: 'Split the phase, or shorten its plans.',
};

export function contextBudget(tree: Tree, phase: Phase | undefined): ContextBudget {
  const tokensIn = (path: string): number => estimateTokens(normalized(tree.files.text(path) ?? ''));
  const document = (name: DocumentName): number => tokensIn(tree.documentPath(name));
  const plans = (phase?.plans ?? []).map(({ id, path, summaryPath }) => ({
    id,
    tokens: tokensIn(path),
    done: summaryPath !== undefined,
  }));
  const parts = {
    project: document('project'),
    requirements: document('requirements'),
    roadmap: document('roadmap'),
    state: document('state'),
    plans: plans.reduce((sum, { tokens }) => sum + tokens, 0),
  };
  const total = Object.values(parts).reduce((sum, tokens) => sum + tokens);
  const status = statusAt(total / CONTEXT_WINDOW, UTILIZATION_LIMITS);
  const cache = cachedContext(tree);
  // Plans are read once each, so they are to blame only when the window itself is filling.
  const largest = (Object.keys(parts) as (keyof typeof parts)[])
    .filter((name) => name !== 'plans' || status !== 'healthy')
    .reduce((most, name) => (parts[name] > parts[most] ? name : most));
  return {
    status,
    currentPhase: phase?.padded ?? null,
    tokens: { ...parts, total },
    plans,
    contextWindow: CONTEXT_WINDOW,
    budgetUtilization: Math.round((1000 * total) / CONTEXT_WINDOW) / 1000,
    cache: {
      status: cache.status,
      block_count: cache.blocks.length,
      total_bytes: cache.totalBytes,
      total_tokens: cache.totalTokens,
    },
    recommendation:
      status === 'healthy' && cache.status === 'healthy'
        ? 'The planning files leave plenty of room.'
        : `The largest part is the ${largest}, at about ${parts[largest]} tokens. ${REMEDIES[largest]}`,
  };
}
