import { claude } from './claude';
import { codex } from './codex';
import { copilot } from './copilot';
import { gemini } from './gemini';
import type { Host, HostId, Target } from './host';
import { opencode } from './opencode';
import { sharedSkills } from './shared-skills';

export const HOSTS: readonly Host[] = [claude, codex, gemini, opencode, copilot];
export const TARGETS: readonly Target[] = [...HOSTS, sharedSkills];

export const hostTitle = (host: HostId): string => HOSTS.find(({ id }) => id === host)?.title ?? host;
