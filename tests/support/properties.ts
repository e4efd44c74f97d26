import fc from 'fast-check';

/** Checks a law on seeded inputs, so that a run is quick and always the same. */
export function holds(property, numRuns = 200) {
  return fc.assert(property, { seed: 20_270_115, numRuns });
}

const AWKWARD = [
  '$1',
  '$&',
  '|',
  '\\',
  '"',
  "'",
  '#',
  ': ',
  '- ',
  '---',
  '`',
  '```',
  '<!--',
  '-->',
  '**',
  '[',
  ']',
  '{',
  '}',
  ',',
  ' ',
  '\n',
  '\t',
  'é',
  '工具',
  '🚀',
  'null',
  'true',
  '01',
  '### Phase 9: x',
];

/** Text made of the pieces that break markdown, YAML and replacement patterns. */
export const awkwardText = fc
  .array(fc.oneof(fc.constantFrom(...AWKWARD), fc.stringMatching(/^[a-z]{1,6}$/)), { maxLength: 8 })
  .map((pieces) => pieces.join(''));

export const withCrlf = (text: string) => text.replaceAll('\n', '\r\n');
