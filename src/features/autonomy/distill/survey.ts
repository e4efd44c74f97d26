// Reads the project's programs once, and gives all their bloat.
import { outlineSource } from '../../../text/code-outline';
import { groupBy, Tally } from '../../../text/groups';
import { languageOf } from '../../../text/source-code';
import type { ReadContext } from '../../../verb/context';
import { fileText, projectFiles } from '../../lifecycle/codebase/files';
import { repeatFinder, unusedNames } from './across-files';
import { bloatWithin, namesIn, type SourceFile } from './in-file';
import { asBloat, type Bloat } from './patterns';

export interface Survey {
  readonly findings: readonly Bloat[];
  /** The lines of code in each program that was read. */
  readonly lines: ReadonlyMap<string, number>;
}

const GENERATED = /@generated|do not edit|auto-?generated/i;
const MAX_MENTIONING_BYTES = 500_000;

export function surveyBloat(context: ReadContext): Survey {
  const files = projectFiles(context).filter(
    ({ language, bytes }) => language ?? bytes < MAX_MENTIONING_BYTES,
  );
  const texts = new Map(files.map(({ path }) => [path, fileText(context, path)]));
  const names = new Tally([...texts.values()].flatMap(namesIn));
  const manifests = [...texts].flatMap(([path, text]) => (path.endsWith('package.json') ? text : [])).join();
  const [repeatsIn, lines] = [repeatFinder(), new Map<string, number>()];
  // Tests repeat themselves and spell out their numbers on purpose.
  const spots = files.flatMap(({ path, isTest, language: kind }) => {
    const [language, text = ''] = [languageOf(path), texts.get(path)];
    const isTemplate = kind === 'vue' || kind === 'svelte';
    if (!language || !kind || isTest || isTemplate || GENERATED.test(text.slice(0, 400))) return [];
    const outline = outlineSource(text, language);
    const file: SourceFile = { ...outline, path, names: new Tally(namesIn(outline.uncommented)) };
    lines.set(path, outline.uncommented.match(/\S.*/g)?.length ?? 0);
    const isEntry = manifests.includes(`${path}"`);
    return [...bloatWithin(file), ...unusedNames(file, names, isEntry), ...repeatsIn(file)].sort(
      (a, b) => a.line - b.line,
    );
  });
  const findings = [...groupBy(spots.map(asBloat), ({ id }) => id).values()].flatMap(
    ([first]) => first ?? [],
  );
  return { findings, lines };
}
