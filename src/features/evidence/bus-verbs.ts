import {
  archiveChannel,
  isBusName,
  listChannels,
  publish,
  readChannel,
  removeMessages,
} from '../../planning/bus';
import { timestamp } from '../../platform/clock';
import type { Data } from '../../text/data';
import { ParseError, parseJsonc } from '../../text/jsonc';
import { choice, integer, oneWord, optional, type Param, withDefault, words } from '../../verb/params';
import { defineVerb } from '../../verb/verb';

function busName(summary: string): Param<string> {
  return oneWord('text', summary, 'a name of letters, digits, "_" and "-"', (word) =>
    isBusName(word) ? word : undefined,
  );
}

/** Only text that is JSON from end to end is taken for it: "42 // done" is a sentence. */
function payloadOf(text: string): Data {
  try {
    const { value, start, end } = parseJsonc(text);
    return end - start === text.trim().length ? value : text;
  } catch (error) {
    if (error instanceof ParseError) return text;
    throw error;
  }
}

const publishVerb = defineVerb({
  name: 'bus publish',
  summary: 'Leave a message on a channel, for another agent or for the record',
  effect: 'write',
  args: { channel: busName('The channel'), payload: words('The message: JSON, or else plain text') },
  flags: { source: optional(busName('Who it is from')) },
  examples: ['bus publish builds "wave 2 is merged" --source pan-executor'],
  run({ channel, payload, source }, { tree }) {
    const ts = timestamp();
    const { path, bytes } = publish(tree, channel, {
      ts,
      source: source ?? null,
      payload: payloadOf(payload),
    });
    return { published: true, ts, file: path, size: bytes };
  },
});

const drain = defineVerb({
  name: 'bus drain',
  summary: "Read a channel's messages, oldest first, and leave, remove or archive them",
  effect: 'write',
  args: { channel: busName('The channel') },
  flags: {
    mode: withDefault(
      choice('peek leaves them, consume removes those it returns, archive moves the whole file aside', [
        'peek',
        'consume',
        'archive',
      ]),
      'peek',
    ),
    limit: withDefault(integer('How many to return', 1), 1000),
    offset: withDefault(integer('How many to pass over first'), 0),
  },
  examples: ['bus drain review-handoff', 'bus drain builds --mode consume --limit 10'],
  run({ channel: name, mode, limit, offset }, { tree }) {
    const channel = readChannel(tree, name);
    const page = channel.messages.slice(offset, offset + limit);
    if (mode === 'consume')
      removeMessages(
        tree,
        channel,
        page.map(({ line }) => line),
      );
    return {
      entries: page.map(({ message }) => message),
      total: channel.messages.length,
      offset,
      more: offset + page.length < channel.messages.length,
      mode,
      archive: mode === 'archive' ? archiveChannel(tree, name, timestamp()) : undefined,
      malformed: channel.malformed.map((line) => ({ file: channel.path, line })),
    };
  },
});

const list = defineVerb({
  name: 'bus list',
  summary: 'List the channels and their archives',
  effect: 'read',
  examples: ['bus list'],
  run: (_, { tree }) => ({
    channels: listChannels(tree).map(({ name, messages, bytes, isArchive, malformed }) => ({
      channel: name,
      messages: messages.length,
      bytes,
      archive: isArchive,
      malformed: malformed.length,
    })),
  }),
});

export const verbs = [publishVerb, drain, list];
