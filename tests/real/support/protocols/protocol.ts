export interface Part {
  role: 'system' | 'user' | 'assistant' | 'tool';
  text: string;
  /** On a tool's result: the call that it answers. */
  callId?: string;
}

export interface ToolCall {
  id: string;
  name: string;
  /** A string calls a free-form tool. */
  input: object | string;
  namespace?: string;
}

/** One turn of the model: words that end it, or calls that the host carries out together. */
export type Turn = ({ text: string } | { calls: ToolCall[] }) & { usage?: Usage };

/** The tokens that the server reports for a turn. `input` leaves out those that were `cached`. */
export interface Usage {
  input: number;
  output: number;
  cached: number;
  /** The part of `output` that was reasoning. */
  reasoning?: number;
  /** Further prompt tokens, written to a cache. Only Anthropic's protocol reports them. */
  written?: { forMinutes: number; forAnHour: number };
}

/** How one provider's API words a conversation. */
export interface Protocol {
  handles(path: string): boolean;
  read(body): { parts: Part[]; tools: string[] };
  /** The events of a streamed answer, or one JSON value where the request asked for no stream. */
  write(turn: Turn, request: { path: string; body }): object[] | object;
}

export const USAGE: Usage = { input: 100, output: 10, cached: 0 };

let issued = 0;
export const freshId = (kind: string) => `${kind}_${process.pid}x${++issued}`;

/** Content is a string or a list of blocks, in every protocol. Codex passes a subagent's prompt as opaque. */
export function textsOf(content): string[] {
  if (typeof content === 'string') return [content];
  return (content ?? []).flatMap((block) => block.text ?? block.encrypted_content ?? []);
}

export const partsOf = (role, content): Part[] => textsOf(content).map((text) => ({ role, text }));
export const resultPart = (callId: string, content): Part => ({
  role: 'tool',
  callId,
  text: textsOf(content).join('\n'),
});
