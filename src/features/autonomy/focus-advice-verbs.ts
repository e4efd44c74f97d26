import { spell } from '../../content/spelling';
import { UsageError } from '../../error';
import { setting } from '../../planning/config';
import { asList, asRecord, asText, type Data, isList } from '../../text/data';
import { ParseError, parseJsonc } from '../../text/jsonc';
import { withPlace } from '../../text/located';
import { counted } from '../../text/wording';
import type { ReadContext } from '../../verb/context';
import { choice, many, optional, text, toggle, words } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { renderBrief } from '../lifecycle/brief/parts';
import { tierNamed } from '../lifecycle/models/resolve';
import { wavesOf } from './focus/allocate';
import { isOpen, readItem, requireBatch } from './focus/batch';
import { designPath, focusBrief, ROLES } from './focus/briefs';
import { readCycle } from './focus/run';
import { checkDocuments, suspectDocuments } from './focus/stale-docs';
import { focusAgent, reflectionOn } from './focus/steps';

function piped({ readInput }: ReadContext, form: string): Data {
  try {
    return parseJsonc(readInput()).value;
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw new UsageError(`Standard input is not JSON: ${error.message}`, `Pipe in ${form}.`);
  }
}

const itemsIn = (data: Data | undefined): readonly Data[] =>
  isList(data) ? data : asList(asRecord(data).items ?? asRecord(data).batch);

const sync = defineVerb({
  name: 'focus sync',
  summary: 'Find the paths, links and scripts that documents name and that are gone',
  effect: 'read',
  tree: 'optional',
  flags: {
    checkOnly: toggle('Give only what is certain, without the documents whose code changed after them'),
  },
  examples: ['focus sync --check-only --gate --raw'],
  run({ checkOnly }, context) {
    const check = checkDocuments(context);
    const { actuals, stale } = check;
    return {
      actuals,
      stale,
      current: [...check.named.keys()].filter((path) => !stale.some(({ file }) => file === path)),
      suspect: checkOnly ? [] : suspectDocuments(context, check),
      stale_count: stale.length,
      needs_sync: stale.length > 0,
      check_only: checkOnly,
    };
  },
  raw: ({ actuals, stale, suspect }) =>
    [
      `${counted(stale.length, 'stale claim')} in ${counted(actuals.documents, 'document')}`,
      ...stale.map(withPlace),
      ...suspect.map(
        ({ file, changed }) => `${file} may be out of date: ${changed.join(', ')} changed after it.`,
      ),
    ].join('\n'),
  passes: ({ needs_sync: isStale }) => !isStale,
});

const design = defineVerb({
  name: 'focus design',
  summary: "Say where a feature's design goes, and who checks it",
  effect: 'read',
  tree: 'optional',
  args: { topic: optional(words('The feature, in a few words')) },
  examples: ['focus design offline mode'],
  run({ topic }, context) {
    const { tree } = context;
    const command = spell('/pan:focus-design');
    const about = {
      command,
      type: 'workflow',
      message: `A model does the designing: type ${command} and the feature.`,
    };
    if (!topic) return about;
    const path = designPath(tree, topic);
    const checker = focusAgent(context, 'design-checker', "Judge a feature's design.", [topic]);
    return {
      ...about,
      has_project: tree.has('project'),
      path,
      exists: tree.files.kind(path) === 'file',
      checker,
    };
  },
});

const classifyStages = defineVerb({
  name: 'focus classify-stages',
  summary: "Group a batch's open items into waves that share no file",
  effect: 'read',
  tree: 'optional',
  flags: { stdin: toggle('Read the items as JSON from standard input') },
  examples: ['focus classify-stages'],
  run({ stdin }, context) {
    const items = stdin
      ? itemsIn(piped(context, 'a list of items')).map(readItem)
      : requireBatch(context.tree).batch;
    const waves = wavesOf(items.filter(isOpen), setting(context.tree, 'concurrency.serial_build'));
    return { waves, parallelism_hint: waves.some((wave) => wave.length > 1) ? 'parallel' : 'sequential' };
  },
});

const reflection = defineVerb({
  name: 'focus reflection',
  summary:
    'Given {run, cycle, batch, tier} on standard input, say whether to weigh going on, and with what question',
  effect: 'read',
  tree: 'optional',
  examples: ['focus reflection'],
  run(_, context) {
    const { run, cycle, batch, tier } = asRecord(
      piped(context, '{"run": …, "cycle": …, "batch": […], "tier": "reasoning"}'),
    );
    const [items, wish] = [itemsIn(batch).map(readItem), asRecord(run).reflection_enabled];
    const objection = [
      wish === false && 'The run has reflection turned off.',
      !cycle && 'No cycle has been done yet.',
      items.length === 0 && 'No work is left to weigh.',
      wish !== true &&
        tierNamed(asText(tier)) !== 'reasoning' &&
        'Only the reasoning tier is asked to weigh it.',
    ].find(Boolean);
    return objection
      ? { reflect: false, prompt: null, reason: objection }
      : {
          reflect: true,
          prompt: reflectionOn(readCycle(cycle, 0), items),
          reason: 'Another cycle is planned.',
        };
  },
});

const brief = defineVerb({
  name: 'focus brief',
  summary: 'Print what an agent needs to study or judge items of the batch, or a design',
  effect: 'read',
  args: {
    agent: choice('The role', ROLES),
    targets: optional(many(text("The items' ids, or the design's topic"))),
  },
  examples: ['focus brief distiller bloat-3f9a1c20'],
  printsText: true,
  run({ agent, targets = [] }, context) {
    const { text: content, leftOut } = renderBrief(focusBrief(context, agent, targets));
    return { agent: `pan-${agent}`, content, left_out: leftOut };
  },
  raw: ({ content }) => content,
});

export const verbs = [sync, design, classifyStages, reflection, brief];
