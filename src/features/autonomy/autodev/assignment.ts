// What one unit's session is told, and how it is started.
import { resolve } from 'node:path';
import { readContent } from '../../../content/library';
import { spell, spellIn } from '../../../content/spelling';
import { PanError } from '../../../error';
import { cheaperModel } from '../../../hosts/configuration';
import { instructionsIn } from '../../../hosts/instructions';
import type { Task } from '../../../hosts/headless/recipe';
import { HEADLESS } from '../../../hosts/headless/recipes';
import type { Dialect } from '../../../hosts/host';
import { modelFor } from '../../../hosts/models';
import { servedHost } from '../../../hosts/served';
import { setting } from '../../../planning/config';
import type { Place } from '../../../platform/environment';
import { readText } from '../../../platform/files';
import { askGit, isRepository } from '../../../platform/git';
import { asQuotation } from '../../../text/wording';
import type { ReadContext } from '../../../verb/context';
import { resolveModel } from '../../lifecycle/models/resolve';
import { workingChanges } from '../../repo/working-changes';
import type { Member } from './crew';
import type { Work } from './events';
import { failureWords } from './routes';
import { CI_FIX, FOLLOW_PROMPT, FROM_IDEA, type OpenUnit, type RunState } from './state';
import { workerTitle } from './words';

type Agent = NonNullable<Work['agent']>;

const MAX_FILES_NAMED = 30;
/** A step asks for an unusual effort in words, since that is all that a subagent can be given. */
const ROUTED_EFFORT = /Use (\w+) reasoning effort/;

interface Wording {
  readonly ours: (reference: string) => string;
  readonly prompt: string;
  readonly phase: string | null;
  readonly dialect: Dialect;
}

/** The steps that no installed agent is made for. */
const OWN_STEPS: Readonly<Record<string, (wording: Wording) => string[]>> = {
  [CI_FIX]: ({ ours, prompt, phase }) => [
    ours('ci-fix'),
    ours('unattended'),
    `# What fails after phase ${phase}\n\n${asQuotation(prompt)}`,
  ],
  [FROM_IDEA]: ({ ours, prompt }) => [ours('from-idea'), ours('unattended'), `# Your task\n\n${prompt}`],
  // A host takes a command only from the very start of a prompt.
  [FOLLOW_PROMPT]: ({ prompt, dialect }) => [prompt.replace(/^\/pan:/, () => dialect.commandPrefix)],
};

/** The session is the agent itself. One that only started it would cost as much again, and hide its usage. */
export function assignmentFor(
  context: ReadContext,
  state: RunState,
  unit: OpenUnit,
  agent: Agent,
  member: Member,
): Task & { readonly prompt: string } {
  const { host, dialect } = member;
  const ownParts = OWN_STEPS[unit.work.step];
  const isNative = HEADLESS[host.id].runsAgents && !ownParts;
  const ours = (name: string): string => spellIn(dialect, readContent('reference', name)).trim();
  // The step was worded for the host that this engine serves, which may be another.
  const respelled = (text: string): string =>
    text.replaceAll(`\`${spell('pan-tools')} `, () => `\`${dialect.engine} `);
  const parts = ownParts?.({ ours, prompt: agent.prompt, phase: unit.work.phase, dialect }) ?? [
    isNative ? '' : instructionsOf(member, agent.agent),
    ours('unattended'),
    `# Your task\n\n${respelled(agent.prompt)}\n\nWhy it is due: ${respelled(unit.work.reason)}`,
  ];
  const gitFolder = askGit(context.project, 'rev-parse', '--git-common-dir');
  return {
    prompt: [...parts, handover(context.project, state, unit)].filter(Boolean).join('\n\n'),
    autoApprove: state.options.auto_approve.includes(host.id),
    agent: isNative ? agent.agent : undefined,
    model: unit.route === 'escalate' ? undefined : modelOn(context, member, agent.model),
    effort: ROUTED_EFFORT.exec(agent.prompt)?.[1] ?? resolveModel(context, agent.agent).effort,
    gitFolder: gitFolder && resolve(context.project.dir, gitFolder),
  };
}

function instructionsOf({ host, agents }: Member, name: string): string {
  const path = agents.get(name);
  const text = path && instructionsIn(path, readText(path) ?? '');
  if (text) return text;
  throw new PanError('agent_missing', `The agent ${name} is not installed for ${host.title}.`, {
    remedy: 'Run the installer again.',
  });
}

/** A tier carries over to another host. A model that the user named does not. */
export function modelOn(
  { project: place, tree }: ReadContext,
  { host }: Member,
  model: string | undefined,
): string | undefined {
  const provider = setting(tree, 'routing.provider');
  const tier = (['mid', 'fast'] as const).find(
    (candidate) => model && modelFor(candidate, place, provider) === model,
  );
  if (tier) return cheaperModel(host.id, tier, place);
  return (servedHost()?.host ?? host.id) === host.id ? model : undefined;
}

function handover(project: Place, { units }: RunState, { work, route }: OpenUnit): string {
  const last = units.findLast((unit) => unit.work.position === work.position);
  if (!last?.failure) return '';
  const files = isRepository(project) ? workingChanges(project).map(({ path }) => path) : [];
  const named =
    files.slice(0, MAX_FILES_NAMED).join(', ') + (files.length > MAX_FILES_NAMED ? ' and more' : '');
  return [
    '# An earlier try',
    `A session on ${workerTitle(last.host)} had this task, and ${failureWords(last.failure)}. The files show that the step is not done, whatever it said. Look at what it left before you begin, and keep what is sound.`,
    route !== 'restart' && last.detail && `It ended with:\n\n${asQuotation(last.detail)}`,
    files.length > 0 && `Not committed: ${named}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
