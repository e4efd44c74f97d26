// How each host's terminal interface is started with its first message already sent.
import type { HostId } from './host';

const PROMPT_FLAGS: Readonly<Record<HostId, readonly string[]>> = {
  claude: [],
  codex: [],
  gemini: ['--prompt-interactive'],
  opencode: ['--prompt'],
  copilot: ['-i'],
};

export function openingLine(host: HostId, prompt: string): string[] {
  return [host, ...PROMPT_FLAGS[host], prompt];
}
