// Which of the installed commands and agents this project has used.
import { contentNames } from '../../../content/library';
import { findInstalls } from '../../../install/discovery';
import { promptsIn } from '../../../install/inspection';
import { readManifest } from '../../../install/manifest';
import { readSession, sessionIds } from '../../../planning/traces';
import type { Tree } from '../../../planning/tree';
import type { Place } from '../../../platform/environment';
import { asText } from '../../../text/data';
import { readSpending } from './spending';

interface Use {
  /** The most used first. */
  readonly used: readonly string[];
  readonly never_used: readonly string[];
  /** For a command, the sessions that ran it. For an agent, how often it was started. */
  readonly runs: Readonly<Record<string, number>>;
}

export interface Census {
  /** `unfinished`: those whose latest trace was opened and never ended. */
  readonly commands: Use & { readonly unfinished: readonly string[] };
  readonly agents: Use;
}

const commandName = (typed: string | null | undefined): string => (typed ?? '').replace(/^[/$]?pan[:-]/, '');

/** Outside an install, what this copy of PAN would install. */
function installed(place: Place, kind: 'command' | 'agent'): string[] {
  const names = findInstalls(place).flatMap((folder) => {
    const manifest = readManifest(folder);
    return manifest ? [...promptsIn(manifest)[`${kind}s`].keys()] : [];
  });
  return [...new Set(names.length > 0 ? names : contentNames(kind))].sort();
}

function useOf(names: readonly string[], sightings: readonly (readonly [name: string, run: string])[]): Use {
  const runs = new Map(names.map((name) => [name, new Set<string>()]));
  for (const [name, run] of sightings) runs.get(name)?.add(run);
  const count = (name: string): number => runs.get(name)?.size ?? 0;
  const used = names.filter(count).sort((a, b) => count(b) - count(a));
  return {
    used,
    never_used: names.filter((name) => !count(name)),
    runs: Object.fromEntries(used.map((name) => [name, count(name)])),
  };
}

export function takeCensus(tree: Tree, place: Place): Census {
  const { rows } = readSpending(tree);
  const traces = sessionIds(tree).map((id) => {
    const { command, ended_at } = readSession(tree, id);
    return { id, command: commandName(asText(command)), hasEnded: Boolean(ended_at) };
  });
  const charged = rows.map((row) => [commandName(row.command), row.session ?? row.ts] as const);
  const chargedNames = new Set(charged.map(([name]) => name));
  const traced = traces
    .filter(({ command }) => !chargedNames.has(command))
    .map(({ command, id }) => [command, id] as const);
  const commands = useOf(installed(place, 'command'), [...charged, ...traced]);
  const isUnfinished = (name: string): boolean =>
    traces.findLast(({ command }) => command === name)?.hasEnded === false;
  return {
    commands: { ...commands, unfinished: commands.used.filter(isUnfinished) },
    // A plugin's agents carry its name before their own.
    agents: useOf(
      installed(place, 'agent'),
      rows.map((row) => [row.agent?.replace(/^pan:/, '') ?? '', row.agentId ?? row.ts]),
    ),
  };
}

export function describeCensus({ commands, agents }: Census): string {
  const counts = ({ used, runs }: Use): string[] => used.map((name) => `${name} (${runs[name]})`);
  const lists: [string, readonly string[]][] = [
    ['Commands used', counts(commands)],
    ['Commands left unfinished', commands.unfinished],
    ['Commands never used', commands.never_used],
    ['Agents used', counts(agents)],
    ['Agents never used', agents.never_used],
  ];
  return lists.map(([title, names]) => `${title}: ${names.join(', ') || 'none'}`).join('\n');
}
