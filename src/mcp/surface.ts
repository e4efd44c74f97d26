// What the server offers. Descriptions, schemas and hints all come from the verbs' own declarations.
// Some hosts send every tool's schema with every request, so a tool has to earn its line. A resource is free.
import type { Verb } from '../verb/verb';

export interface Offer {
  /** By name, or for a verb that the command line does not have, a way to load it. */
  readonly verb: string | (() => Verb);
  /** The tool's arguments, each with the verb's parameter that it fills. */
  readonly takes?: Readonly<Record<string, string>>;
  /** Accepted from older clients, and of no effect: the engine finds these things out for itself. */
  readonly ignores?: readonly string[];
}

/** One tool for several verbs, chosen by its `action` argument. It costs one schema, without descriptions. */
export interface Menu {
  readonly summary: string;
  readonly actions: Readonly<Record<string, Offer>>;
}

export type Tool = Offer | Menu;

type LandingVerbs = typeof import('../features/team/landing-verbs');
// oxlint-disable-next-line typescript/no-require-imports -- loaded on demand, as the registry's verbs are
const confirmByToken = (): Verb => (require('../features/team/landing-verbs') as LandingVerbs).confirmByToken;

export const TOOLS: Readonly<Record<string, Tool>> = {
  pan_next_action: { verb: 'next-action', takes: { phase: 'phase' }, ignores: ['state', 'caps'] },
  pan_roadmap_analyze: { verb: 'roadmap analyze' },
  pan_find_phase: { verb: 'find-phase', takes: { query: 'phase' } },
  pan_resolve_model: { verb: 'resolve-model', takes: { agent: 'agent' } },
  pan_preview_phases: { verb: 'preview phases' },
  pan_preview_phase: { verb: 'preview phase', takes: { phase: 'phase' } },
  pan_report_phase: { verb: 'report phase', takes: { phase: 'phase' } },
  pan_request_merge: {
    verb: 'merge request',
    takes: { branch: 'branch' },
    ignores: ['ci_green', 'verify_pass'],
  },
  pan_confirm_merge: { verb: confirmByToken, takes: { branch: 'branch' } },
  pan_notes_propose: {
    verb: 'notes propose',
    takes: { text: 'text', paths: 'paths', checks: 'checks', revises: 'revises' },
  },
  pan_journal: {
    summary: 'What happened here',
    actions: {
      add: { verb: 'journal add', takes: { text: 'text', kind: 'kind' } },
      search: { verb: 'journal search', takes: { text: 'query', kind: 'kind' } },
    },
  },
  pan_tasks: {
    summary: 'Shared todos, claimed first',
    actions: {
      add: { verb: 'tasks add', takes: { title: 'title', body: 'body' } },
      list: { verb: 'tasks list', takes: { status: 'status' } },
      claim: { verb: 'tasks claim', takes: { id: 'id', as: 'as' } },
      done: { verb: 'tasks done', takes: { id: 'id', result: 'result', as: 'as' } },
    },
  },
};

/** Each is a verb that changes nothing when it is given no arguments. */
export const RESOURCES: Readonly<Record<string, Offer>> = {
  'pan://state': { verb: 'state load' },
  'pan://phases': { verb: 'phases list' },
  'pan://progress': { verb: 'progress' },
  'pan://health': { verb: 'validate health' },
  'pan://links': { verb: 'links validate' },
  'pan://cost': { verb: 'cost report' },
  'pan://findings': { verb: 'findings list' },
};

export const INSTRUCTIONS = "Start with pan_next_action. `cwd` is another project's absolute path.";
