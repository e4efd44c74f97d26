import type { HostId } from '../host';
import { claudeConversations } from './claude';
import { codexConversations } from './codex';
import type { Conversations } from './conversation';
import { copilotConversations } from './copilot';
import { geminiConversations } from './gemini';
import { opencodeConversations } from './opencode';

export const CONVERSATIONS: Readonly<Record<HostId, Conversations>> = {
  claude: claudeConversations,
  codex: codexConversations,
  gemini: geminiConversations,
  opencode: opencodeConversations,
  copilot: copilotConversations,
};
