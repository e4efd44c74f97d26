import { partsOf, type Protocol, resultPart, USAGE } from './protocol';

function contentParts({ role, parts }) {
  return parts.flatMap((part) => {
    if (!part.functionResponse) return partsOf(role === 'model' ? 'assistant' : 'user', [part]);
    const { id, response } = part.functionResponse;
    return resultPart(id, response.output ?? response.error ?? JSON.stringify(response));
  });
}

export const google: Protocol = {
  handles: (path) => /generateContent$/i.test(path),
  read: ({ systemInstruction, contents, tools = [] }) => ({
    parts: [...partsOf('system', systemInstruction?.parts), ...contents.flatMap(contentParts)],
    tools: tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations.map(({ name }) => name)),
  }),
  write(turn, { path }) {
    const parts =
      'calls' in turn
        ? turn.calls.map(({ id, name, input }) => ({ functionCall: { id, name, args: input } }))
        : [{ text: turn.text }];
    const { input: fresh, output, cached, reasoning = 0 } = turn.usage ?? USAGE;
    const answer = {
      candidates: [{ finishReason: 'STOP', content: { role: 'model', parts } }],
      usageMetadata: {
        promptTokenCount: fresh + cached,
        cachedContentTokenCount: cached,
        candidatesTokenCount: output - reasoning,
        thoughtsTokenCount: reasoning,
        totalTokenCount: fresh + cached + output,
      },
    };
    return path.endsWith(':streamGenerateContent') ? [answer] : answer;
  },
};
