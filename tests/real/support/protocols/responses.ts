import { freshId, partsOf, type Protocol, resultPart, type ToolCall, USAGE } from './protocol';

function itemParts(item) {
  if (item.output !== undefined) return resultPart(item.call_id, item.output);
  return partsOf({ developer: 'system', assistant: 'assistant' }[item.role] ?? 'user', item.content);
}

/** Tools come at the top, in an input item, or grouped in a namespace. */
const toolNames = (holder): string[] =>
  (holder.tools ?? []).flatMap((tool) => (tool.tools ? toolNames(tool) : (tool.name ?? tool.type)));

function callItem({ id, name, namespace, input }: ToolCall) {
  return typeof input === 'string'
    ? { type: 'custom_tool_call', call_id: id, name, input }
    : { type: 'function_call', call_id: id, name, namespace, arguments: JSON.stringify(input) };
}

export const responses: Protocol = {
  handles: (path) => path.endsWith('/responses'),
  read: (body) => ({
    parts: [...partsOf('system', body.instructions), ...body.input.flatMap(itemParts)],
    tools: [body, ...body.input].flatMap(toolNames),
  }),
  write(turn) {
    const response = { id: freshId('resp') };
    const items =
      'calls' in turn
        ? turn.calls.map(callItem)
        : [
            {
              type: 'message',
              id: freshId('msg'),
              role: 'assistant',
              content: [{ type: 'output_text', text: turn.text }],
            },
          ];
    const { input, output, cached, reasoning = 0 } = turn.usage ?? USAGE;
    const usage = {
      input_tokens: input + cached,
      input_tokens_details: { cached_tokens: cached },
      output_tokens: output,
      output_tokens_details: { reasoning_tokens: reasoning },
      total_tokens: input + cached + output,
    };
    return [
      { type: 'response.created', response },
      ...items.map((item) => ({ type: 'response.output_item.done', item })),
      { type: 'response.completed', response: { ...response, usage } },
    ];
  },
};
