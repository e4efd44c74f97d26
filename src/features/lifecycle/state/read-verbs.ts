import { PanError } from '../../../error';
import { readConfig } from '../../../planning/config';
import { deriveFrontmatter } from '../../../planning/state/derived';
import { listEntries, readDecisions } from '../../../planning/state/lists';
import {
  findStateField,
  readPosition,
  readState,
  requireState,
  type State,
} from '../../../planning/state/state';
import { asRecord, withTextScalars } from '../../../text/data';
import { normalized } from '../../../text/lines';
import { findSection, textOf } from '../../../text/markdown';
import type { ReadContext } from '../../../verb/context';
import { optional, words } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { CONTRACT } from '../contract';
import { flattenedConfig } from '../config/flattened';

function stateToReport({ tree, notify }: ReadContext): State {
  const state = requireState(tree);
  if (state.isJson) notify(`${state.path} holds JSON, not markdown, so no position can be read from it.`);
  return state;
}

const load = defineVerb({
  name: 'state load',
  aliases: ['state'],
  summary: 'Print the settings in force, and the text of state.md',
  effect: 'read',
  examples: ['state load'],
  run(_, { tree }) {
    const config = readConfig(tree);
    const state = readState(tree);
    return {
      contract: CONTRACT,
      config: flattenedConfig(config),
      state_raw: normalized(state?.source ?? ''),
      state_exists: state !== undefined,
      roadmap_exists: tree.has('roadmap'),
      config_exists: config.source !== undefined,
    };
  },
  raw: ({ config, config_exists, roadmap_exists, state_exists }) =>
    Object.entries({ ...config, config_exists, roadmap_exists, state_exists })
      .flatMap(([key, value]) => (typeof value === 'object' ? [] : `${key}=${String(value)}`))
      .join('\n'),
});

const json = defineVerb({
  name: 'state json',
  summary: "Print state.md's frontmatter, brought up to date with its body and the disk",
  effect: 'read',
  examples: ['state json'],
  run(_, context) {
    const state = stateToReport(context);
    const derived = Object.entries(deriveFrontmatter(context.tree, state)).filter(
      ([, value]) => value !== undefined,
    );
    return {
      ...state.frontmatter.data,
      ...asRecord(withTextScalars(Object.fromEntries(derived))),
      contract: CONTRACT,
    };
  },
});

const get = defineVerb({
  name: 'state get',
  summary: 'Print one field or section of state.md, or all of it',
  effect: 'read',
  args: { name: optional(words('The label of a field, or the title of a section')) },
  examples: ['state get Status', 'state get "Session Continuity"'],
  run({ name }, { tree }): Record<string, string> {
    const state = requireState(tree);
    if (name === undefined) return { content: normalized(state.source) };
    const section = findSection(state, name);
    const value = findStateField(state, name)?.value ?? (section && textOf(state, section));
    if (value !== undefined) return { [name]: value };
    throw new PanError('field_not_found', `${state.path} has no field or section "${name}".`, {
      remedy: 'Run "pan-tools state get --raw" to see what it holds.',
    });
  },
  raw: (result) => Object.values(result).join(''),
});

const snapshot = defineVerb({
  name: 'state snapshot',
  aliases: ['state-snapshot'],
  summary: 'Print the position, decisions, blockers and last session',
  effect: 'read',
  examples: ['state snapshot'],
  run(_, context) {
    const state = stateToReport(context);
    const position = readPosition(state);
    return {
      current_phase: position.phase ?? null,
      current_phase_name: position.phaseName ?? null,
      total_phases: position.totalPhases ?? null,
      current_plan: position.plan ?? null,
      total_plans_in_phase: position.totalPlans ?? null,
      status: position.status ?? null,
      progress_percent: position.percent ?? null,
      last_activity: position.lastActivity ?? null,
      last_activity_desc: position.lastActivityDescription ?? null,
      decisions: readDecisions(state).map(({ phase = null, summary, rationale = null }) => ({
        phase,
        summary,
        rationale,
      })),
      blockers: listEntries(state, 'blockers').map(({ text }) => text),
      paused_at: position.pausedAt ?? null,
      session: {
        last_date: position.lastSession ?? null,
        stopped_at: position.stoppedAt ?? null,
        resume_file: position.resumeFile ?? null,
      },
    };
  },
});

export const verbs = [load, json, get, snapshot];
