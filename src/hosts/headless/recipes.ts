import type { HostId } from '../host';
import { claude } from './claude';
import { codex } from './codex';
import { copilot } from './copilot';
import { gemini } from './gemini';
import { opencode } from './opencode';
import type { HeadlessRecipe } from './recipe';

export const HEADLESS: Readonly<Record<HostId, HeadlessRecipe>> = {
  claude,
  codex,
  gemini,
  opencode,
  copilot,
};
