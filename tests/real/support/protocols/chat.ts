import { freshId, partsOf, type Protocol, resultPart, USAGE } from './protocol';

export const chat: Protocol = {
  handles: (path) => path.endsWith('/chat/completions'),
  read: ({ messages, tools = [] }) => ({
    parts: messages.flatMap((message) =>
      message.role === 'tool'
        ? resultPart(message.tool_call_id, message.content)
        : partsOf(message.role, message.content),
    ),
    tools: tools.map((tool) => tool[tool.type].name),
  }),
  write(turn, { body }) {
    const said =
      'text' in turn
        ? { content: turn.text }
        : {
            tool_calls: turn.calls.map(({ id, name, input }, index) => ({
              index,
              id,
              type: 'function',
              function: { name, arguments: JSON.stringify(input) },
            })),
          };
    const { input: fresh, output, cached, reasoning = 0 } = turn.usage ?? USAGE;
    const chunk = { id: freshId('chat'), object: 'chat.completion.chunk', created: 0, model: body.model };
    return [
      { ...chunk, choices: [{ index: 0, delta: { role: 'assistant', ...said } }] },
      {
        ...chunk,
        choices: [{ index: 0, delta: {}, finish_reason: 'text' in turn ? 'stop' : 'tool_calls' }],
        usage: {
          prompt_tokens: fresh + cached,
          prompt_tokens_details: { cached_tokens: cached },
          completion_tokens: output,
          completion_tokens_details: { reasoning_tokens: reasoning },
          total_tokens: fresh + cached + output,
        },
      },
    ];
  },
};
