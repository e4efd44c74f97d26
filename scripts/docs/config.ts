import { SETTINGS } from '../../src/planning/config-keys';
import { settingNotes, type SettingUse } from '../../src/planning/config-notes';
import { renderTable } from '../../src/text/tables';

function settingsTable(wanted: SettingUse): string {
  const rows = settingNotes().flatMap(({ name, summary, use }) => {
    const { fallback, expected } = SETTINGS[name];
    const shown = fallback === null ? 'unset' : `\`${JSON.stringify(fallback)}\``;
    return use === wanted ? [[`\`${name}\``, shown, expected, summary]] : [];
  });
  return renderTable(['Setting', 'Default', 'Value', 'Purpose'], rows);
}

function spellingsTable(): string {
  const rows = settingNotes().flatMap(({ name }) => {
    const { keys } = SETTINGS[name];
    return keys ? [[`\`${name}\``, keys.map((key) => `\`${key}\``).join(', then ')]] : [];
  });
  return renderTable(['Setting', 'Read from'], rows);
}

export function pages(): Record<string, string> {
  const text = `# Settings

<!-- Written by "npm run docs" from src/planning/config-keys.ts and config-notes.ts. -->

A project's settings are in \`.planning/config.json\`. Every key is optional, and the file may hold comments and
trailing commas. Change them with \`/pan:settings\`, in an editor, or from the command line:

\`\`\`sh
pan-tools config-list --raw
pan-tools config-set model_profile budget
pan-tools config-set model_overrides.pan-planner opus
pan-tools config-set workflow.test_command null
\`\`\`

\`config-set\` refuses a value of the wrong type, and a key that is neither listed here nor already in the file.
\`null\` restores the default. Keys that start with \`x-\`, at any level, are yours and are never checked. A wrong
value written by hand counts as unset, and \`pan-tools validate health\` reports it.

## Your own defaults

\`~/.pan-wizard/defaults.json\` (or \`defaults.json\` in \`PAN_HOME\`) has the same form. Its settings are copied into
each new \`config.json\`; it does not affect a project that has one.

## Settings that PAN acts on

${settingsTable('acts')}

## Settings that PAN only passes on

These shape the answers of the \`init\` verbs and \`resolve-model\`, for your own scripts to act on.

${settingsTable('reported')}

## Settings that PAN ignores

These are checked and kept, so that older trees open, and change nothing.

${settingsTable('reserved')}

## Older spellings

The first key that holds a valid value wins. \`config-set\` updates every spelling that the file has. A flat key
such as \`"workflow.research"\`, as GSD writes it, is read and edited where it is.

${spellingsTable()}
`;
  return { 'docs/config.md': text };
}
