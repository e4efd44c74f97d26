// The verbs that change state.md a section at a time.
import { PanError } from '../../../error';
import { quickFolder, unrecordedQuickNumber } from '../../../planning/quick-tasks';
import { editState, withActivity } from '../../../planning/state/edit';
import { findStateSection, withQuickTask, withSectionText } from '../../../planning/state/sections';
import { requireState } from '../../../planning/state/state';
import { today } from '../../../platform/clock';
import { closest, didYouMean } from '../../../text/suggest';
import { counted } from '../../../text/wording';
import { integer, optional, text, toggle, withDefault, words } from '../../../verb/params';
import { projectPath } from '../../../verb/path-param';
import { requiredText } from '../../../verb/text-flags';
import { defineVerb } from '../../../verb/verb';
import { applyBatch } from './batch';
import { compactState, DEFAULT_KEEP_DAYS } from './compact';

const fromFile = optional(projectPath('Read it from this file instead'));

const section = defineVerb({
  name: 'state section',
  summary: 'Replace the text under one heading of state.md, or add to it; subsections stay',
  effect: 'write',
  args: { title: words("The section's title, in any letter case") },
  flags: {
    text: optional(text('The markdown to put there')),
    textFile: fromFile,
    append: toggle('Keep what is there, and add to it'),
    create: toggle('Make the section if there is none'),
  },
  examples: ['state section "Roadmap Evolution" --append --create --text "- Phase 4 was split in two"'],
  run({ title, append, create, ...flags }, { tree }) {
    const body = requiredText(tree, 'text', flags.text, flags.textFile);
    const state = requireState(tree);
    const found = findStateSection(state, title);
    if (!found && !create) {
      const suggestion = closest(
        title,
        state.sections.map((other) => other.title),
      );
      throw new PanError(
        'section_not_found',
        `${state.path} has no section "${title}".${didYouMean(suggestion, '"')}`,
        { remedy: 'Pass --create to add it.', raw: 'false', data: { updated: false } },
      );
    }
    editState(tree, withSectionText(title, body, append ? 'append' : 'replace'));
    return { updated: true, section: found?.title ?? title, created: !found };
  },
  raw: () => 'true',
});

const quickTask = defineVerb({
  name: 'state quick-task',
  summary: "Record a finished quick task in state.md's table",
  effect: 'write',
  flags: {
    description: text('What was done'),
    num: optional(integer("The task's number (default: the latest that has no row yet)", 1)),
    commit: optional(text('The commit that holds it')),
    status: optional(text('What its verification found')),
    directory: optional(projectPath('Its folder (default: the one under quick/ with that number)')),
  },
  examples: ['state quick-task --num 3 --description "Mend the date picker" --commit 4f2a9c1'],
  run({ description, commit, status, ...flags }, { tree }) {
    const num = flags.num ?? unrecordedQuickNumber(tree);
    const directory = flags.directory ?? quickFolder(tree, num);
    editState(
      tree,
      withQuickTask({ number: String(num), description, date: today(), commit, status, directory }),
      ...withActivity(`Completed quick task ${num}: ${description}`),
    );
    return { recorded: true, num, description, directory: directory ?? null };
  },
  raw: () => 'true',
});

const apply = defineVerb({
  name: 'state apply',
  summary: 'Make several changes to state.md: all of them, or none',
  effect: 'write',
  flags: {
    data: optional(
      text('A JSON object with any of fields, sections, decisions, blockers and resolved_blockers'),
    ),
    dataFile: fromFile,
  },
  examples: [
    'state apply --data \'{"fields": {"Status": "Paused"}, "blockers": ["Waiting for the API key"]}\'',
  ],
  run: ({ data, dataFile }, { tree }) => ({
    applied: true,
    parts: applyBatch(tree, requiredText(tree, 'data', data, dataFile)),
  }),
  raw: () => 'true',
});

const compact = defineVerb({
  name: 'state compact',
  summary: 'Move settled sections and old table rows from state.md to state-history.md',
  effect: 'write',
  flags: {
    apply: toggle('Do it; without this, only show what would move'),
    keepDays: withDefault(integer('Keep whatever is dated within this many days'), DEFAULT_KEEP_DAYS),
  },
  examples: ['state compact', 'state compact --apply --keep-days 14'],
  previews: (flags) => !flags.apply,
  orchestrate({ keepDays }, { transact, dryRun }) {
    const done = transact((tree) => compactState(tree, keepDays));
    const titles = done.archivable.map(({ title }) => title);
    return {
      sections: done.sections.map(({ title, bytes, archivable, reason }) => ({
        title,
        bytes,
        archivable,
        reason,
      })),
      archivable: titles,
      archived: dryRun ? [] : titles,
      history_path: done.historyPath,
      bytes_before: done.bytesBefore,
      bytes_after: done.bytesAfter,
      applied: !dryRun && titles.length > 0,
      dry_run: dryRun,
    };
  },
  raw({ archivable, applied, ...result }) {
    if (archivable.length === 0) return 'Nothing in the state file is settled enough to move.';
    const what = `${counted(archivable.length, 'section')}, wholly or in part, to ${result.history_path}`;
    const lines = archivable.map((title) => `\n  ${title}`).join('');
    const saving = `${result.bytes_before - result.bytes_after} of ${result.bytes_before} bytes`;
    return applied ? `Moved ${what} (${saving}):${lines}` : `--apply would move ${what} (${saving}):${lines}`;
  },
});

export const verbs = [section, quickTask, apply, compact];
