import { handoffPath } from '../../../planning/handoff-note';
import { findPhaseFile, phaseFolders } from '../../../planning/phase-folders';
import { findPhase } from '../../../planning/phases';
import { nextQuickNumber } from '../../../planning/quick-tasks';
import { pendingTodos, todoFolder } from '../../../planning/todos';
import { timestamp, today } from '../../../platform/clock';
import { slugify } from '../../../text/slug';
import { optional, phaseId, text, words } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { documentFacts, modelFacts, phaseFacts, treeFacts } from './facts';

const verifyWork = defineVerb({
  name: 'init verify-work',
  summary: 'Print what a script needs to take a person through the tests of a phase',
  effect: 'read',
  tree: 'optional',
  args: { phase: phaseId('The phase') },
  examples: ['init verify-work 2'],
  run({ phase: id }, context) {
    const { tree } = context;
    const phase = findPhase(tree, id);
    return {
      ...treeFacts(tree),
      ...phaseFacts(phase),
      ...modelFacts(context, { planner: 'planner', checker: 'plan-checker' }),
      has_verification: findPhaseFile(tree, phase?.folder, 'verification') !== undefined,
    };
  },
});

const quick = defineVerb({
  name: 'init quick',
  summary: 'Print the number and the folder that a new quick task would get',
  effect: 'read',
  tree: 'optional',
  args: { description: optional(words('What the task is')) },
  examples: ['init quick "Mend the date picker"'],
  run({ description }, context) {
    const { tree } = context;
    const [number, slug] = [nextQuickNumber(tree), description && (slugify(description) || 'task')];
    return {
      ...treeFacts(tree),
      ...modelFacts(context, {
        planner: 'planner',
        executor: 'executor',
        checker: 'plan-checker',
        verifier: 'verifier',
      }),
      ...documentFacts(tree, 'roadmap'),
      next_num: number,
      slug: slug ?? null,
      description: description ?? null,
      date: today(),
      timestamp: timestamp(),
      quick_dir: tree.path('quick'),
      task_dir: slug ? `${tree.path('quick')}/${number}-${slug}` : null,
    };
  },
});

const resume = defineVerb({
  name: 'init resume',
  summary: 'Print what an earlier session left behind',
  effect: 'read',
  tree: 'optional',
  examples: ['init resume'],
  run(_, { tree }) {
    const agent = tree.files.text(tree.path('current-agent-id.txt'))?.trim() || null;
    const folders = [tree.root.treeDir, ...phaseFolders(tree).map(({ path }) => path)];
    return {
      ...treeFacts(tree),
      ...documentFacts(tree, 'state', 'roadmap', 'project'),
      has_interrupted_agent: agent !== null,
      interrupted_agent_id: agent,
      handoff_paths: folders.map(handoffPath).filter((path) => tree.files.kind(path)),
    };
  },
});

const todos = defineVerb({
  name: 'init todos',
  summary: 'Print the pending todos, and where todos are kept',
  effect: 'read',
  tree: 'optional',
  args: { area: optional(text('Only those of this area')) },
  examples: ['init todos api'],
  run({ area }, { tree }) {
    const pending = pendingTodos(tree, area);
    return {
      ...treeFacts(tree),
      date: today(),
      timestamp: timestamp(),
      todo_count: pending.length,
      todos: pending,
      area_filter: area ?? null,
      pending_dir: todoFolder(tree, 'pending'),
      completed_dir: todoFolder(tree, 'completed'),
      todos_dir_exists: tree.files.kind(tree.path('todos')) === 'folder',
      pending_dir_exists: tree.files.kind(todoFolder(tree, 'pending')) === 'folder',
    };
  },
});

export const verbs = [verifyWork, quick, resume, todos];
