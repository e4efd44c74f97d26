import type { HostId } from '../host';
import { claudeRecords } from './claude';
import { codexRecords } from './codex';
import { copilotRecords } from './copilot';
import { geminiRecords } from './gemini';
import { opencodeRecords } from './opencode';
import type { Records } from './records';

export const RECORDS: Readonly<Record<HostId, Records>> = {
  claude: claudeRecords,
  codex: codexRecords,
  gemini: geminiRecords,
  opencode: opencodeRecords,
  copilot: copilotRecords,
};

export const HOST_IDS = Object.keys(RECORDS) as HostId[];
