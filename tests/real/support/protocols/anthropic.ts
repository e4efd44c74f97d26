import { freshId, partsOf, type Protocol, resultPart, USAGE } from './protocol';

function messageParts({ role, content }) {
  if (typeof content === 'string') return partsOf(role, content);
  return content.flatMap((block) =>
    block.type === 'tool_result' ? resultPart(block.tool_use_id, block.content) : partsOf(role, [block]),
  );
}

export const anthropic: Protocol = {
  handles: (path) => path.endsWith('/v1/messages'),
  read: ({ system, messages, tools = [] }) => ({
    parts: [...partsOf('system', system), ...messages.flatMap(messageParts)],
    tools: tools.map(({ name }) => name),
  }),
  write(turn, { body }) {
    const contents =
      'text' in turn
        ? [{ opening: { type: 'text', text: '' }, delta: { type: 'text_delta', text: turn.text } }]
        : turn.calls.map(({ id, name, input }) => ({
            opening: { type: 'tool_use', id, name, input: {} },
            delta: { type: 'input_json_delta', partial_json: JSON.stringify(input) },
          }));
    const spent = turn.usage ?? USAGE;
    const usage = {
      input_tokens: spent.input,
      output_tokens: spent.output,
      cache_read_input_tokens: spent.cached,
      ...(spent.written && {
        cache_creation_input_tokens: spent.written.forMinutes + spent.written.forAnHour,
        cache_creation: {
          ephemeral_5m_input_tokens: spent.written.forMinutes,
          ephemeral_1h_input_tokens: spent.written.forAnHour,
        },
      }),
    };
    return [
      {
        type: 'message_start',
        message: {
          id: freshId('msg'),
          type: 'message',
          role: 'assistant',
          model: body.model,
          content: [],
          usage,
        },
      },
      ...contents.flatMap(({ opening, delta }, index) => [
        { type: 'content_block_start', index, content_block: opening },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason: 'text' in turn ? 'end_turn' : 'tool_use' }, usage },
      { type: 'message_stop' },
    ];
  },
};
