// PAN's agents, grouped by what they are for. It describes; what an agent may do is set by its own `tools`.
import type { Tier } from '../../../hosts/host';

export interface Squad {
  readonly name: string;
  readonly summary: string;
  /** The most that its work calls for. The model profile chooses the model. */
  readonly tier: Tier;
  readonly access: 'read-only' | 'read-write-bash' | 'always-ask';
  readonly agents: readonly string[];
}

const agents = (roles: string): string[] => roles.split(' ').map((role) => `pan-${role}`);

export const COORDINATOR = 'pan-conductor';

export const SQUADS: readonly Squad[] = [
  {
    name: 'architecture',
    summary: 'Works out what to build. It writes plans, and no code',
    tier: 'reasoning',
    access: 'read-only',
    agents: agents(
      'roadmapper project-researcher phase-researcher designer design-checker planner plan-checker',
    ),
  },
  {
    name: 'build',
    summary: 'Carries out plans, one builder to a worktree',
    tier: 'reasoning',
    access: 'read-write-bash',
    agents: agents('executor'),
  },
  {
    name: 'quality',
    summary: 'Tries to break what was built. It writes reports, and no code',
    tier: 'mid',
    access: 'read-only',
    agents: agents('reviewer hardener meta-reviewer verifier integration-checker'),
  },
  {
    name: 'release',
    summary: 'Has a branch checked, and asks a person to merge it',
    tier: 'mid',
    access: 'always-ask',
    agents: agents('release'),
  },
];

export function squadOf(agent: string): Squad | undefined {
  return SQUADS.find((squad) => squad.agents.includes(agent));
}
