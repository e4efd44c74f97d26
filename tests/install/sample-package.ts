import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { checkout, scratchFolder, writeFiles } from '../support/scratch';

/** Text that each host would take for its own syntax, unless the adapter sees to it. */
export const TRAPS =
  "It costs $5.00, see HEAD@{1} and ${WORD}, mind !{this}, {{args}} and !`that` and ''' too.";

export const SAMPLE_PROMPTS = {
  'commands/pan/bake.md': `---
description: "Bake: a loaf"
argument-hint: "[loaf] [--hot]"
workflow: bake
---

Bake $ARGUMENTS now. Afterwards suggest /pan:bake again.
`,
  'workflows/bake.md': `Start with \`pan-tools version\`.

{{spawn}}

{{ask}}

${TRAPS}
`,
  'agents/pan-baker.md': `---
name: pan-baker
description: Bakes one loaf
effort: high
tools: [read, edit, search, shell, web, agent]
max_turns: 40
---

You bake one loaf.

\`\`\`
pan-tools version
\`\`\`

{{spawn}} {{ask}}

${TRAPS}
`,
  'agents/pan-taster.md':
    '---\nname: pan-taster\ndescription: Tastes\neffort: low\ntools: [read, shell]\n---\n\nYou taste.\n',
  'references/flour.md': 'Strong flour.\n\nRye.\n\nSpelt.\n\nOats.\n',
};

/** A copy of PAN with sample prompts. Unless `runnable`, its engine is a single line, which installs quickly. */
export function samplePackage({ version = '1.0.0', files = {}, runnable = false } = {}) {
  const dir = scratchFolder('package');
  for (const folder of ['bin', 'hooks', ...(runnable ? ['dist'] : [])])
    cpSync(join(checkout, folder), join(dir, folder), { recursive: true });
  const all = {
    'package.json': JSON.stringify({ name: 'pan-wizard', version, bin: { 'pan-wizard': 'bin/install.cjs' } }),
    'dist/stamp.js': `exports.version = '${version}';\n`,
    ...SAMPLE_PROMPTS,
    ...files,
  };
  writeFiles(dir, Object.fromEntries(Object.entries(all).filter(([, text]) => text !== undefined)));
  return dir;
}
