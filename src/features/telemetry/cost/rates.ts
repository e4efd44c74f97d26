// What a model's tokens cost: by the project's own rates, or else by the price list.
import type { Tokens } from '../../../hosts/records/tokens';
import { setting } from '../../../planning/config';
import type { Tree } from '../../../planning/tree';
import { today } from '../../../platform/clock';
import { asNumber, asRecord, type DataRecord } from '../../../text/data';
import { groupBy } from '../../../text/groups';
import { type Price, PRICE_LISTS, type Rate } from './price-list';

export interface Quote extends Price {
  readonly model: string;
  readonly source: string;
  /** Undefined for a rate of the project's own. */
  readonly checked: string | undefined;
}

export interface Rates {
  /** Undefined if the model is unpriced. */
  quote(model: string | null | undefined, day?: string): Quote | undefined;
  /** Every model that has a price. */
  readonly models: readonly string[];
}

/** One name for a model, whichever host, cloud or gateway served it. */
export function modelKey(model: string): string {
  return model
    .toLowerCase()
    .replace(/^.*\/|\[\w+\]/g, '')
    .replace(/^(?:[a-z-]+\.)?anthropic\./, '')
    .replace(/-v\d(?::\d)?$/, '')
    .replace(/[-@](?:\d{8}|\d{4}-\d\d-\d\d|latest|preview(?:-customtools)?)$/, '')
    .replaceAll('.', '-');
}

const LISTED = groupBy(
  PRICE_LISTS.flatMap(({ source, checked, prices }) =>
    prices.flatMap(([models, price]) =>
      models.split(' ').map((model): Quote => ({ ...price, model, source, checked })),
    ),
  ),
  ({ model }) => modelKey(model),
);

const listed = (key: string, day: string): Quote | undefined =>
  LISTED.get(key)?.find(({ until }) => !until || day < until);

/** What an entry leaves out comes from the list; failing that, cached tokens cost what input does. */
function ownQuote(model: string, written: DataRecord): Quote | undefined {
  const known = listed(modelKey(model), today())?.rate;
  const price = (name: keyof Rate): number | undefined => asNumber(written[name]) ?? known?.[name];
  const [input, output] = [price('input'), price('output')];
  if (input === undefined || output === undefined) return undefined;
  const write = price('cache_write') ?? input;
  const rate = {
    input,
    output,
    cache_read: price('cache_read') ?? input,
    cache_write: write,
    cache_write_1h: price('cache_write_1h') ?? write,
  };
  return { model, rate, source: 'cost.rates', checked: undefined };
}

function loadRates(tree: Tree): Rates {
  const own = new Map<string, Quote>();
  for (const [model, written] of Object.entries(setting(tree, 'cost.rates'))) {
    const quote = ownQuote(model, asRecord(written));
    if (quote) own.set(modelKey(model), quote);
  }
  const keys = new Map<string, string>();
  return {
    models: [...new Set([...own.keys(), ...LISTED.keys()])],
    quote(model, day = today()) {
      if (!model) return undefined;
      const key = keys.get(model) ?? modelKey(model);
      keys.set(model, key);
      return own.get(key) ?? listed(key, day);
    },
  };
}

export function readRates(tree: Tree): Rates {
  return tree.cached(loadRates);
}

export function priceRemedy(models: readonly string[]): string {
  const calls = models.map((model) => `"pan-tools config-set cost.rates.${model}.input DOLLARS"`);
  return `Set the price of a million tokens with ${calls.join(' and ')}, and likewise for output.`;
}

/** `promptOver` is a length that the prompt of each request exceeded. */
export function dollarsFor({ rate, long }: Price, tokens: Tokens, promptOver = 0): number {
  const factors = long && promptOver >= long.over ? long : { prompt: 1, output: 1 };
  const forAnHour = Math.min(tokens.cacheWrite1h, tokens.cacheWrite);
  const prompt =
    tokens.input * rate.input +
    tokens.cacheRead * rate.cache_read +
    (tokens.cacheWrite - forAnHour) * rate.cache_write +
    forAnHour * rate.cache_write_1h;
  return (prompt * factors.prompt + tokens.output * rate.output * factors.output) / 1e6;
}
