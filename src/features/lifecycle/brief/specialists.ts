import type { Briefing } from './parts';

/** The briefs of the agents that only some commands start, by the agent's name without "pan-". */
export const SPECIALISTS: Readonly<Record<string, Briefing>> = {};
