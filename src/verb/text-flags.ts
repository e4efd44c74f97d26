import { PanError, UsageError } from '../error';
import type { Tree } from '../planning/tree';

/** The text of a flag that may be typed or, where the shell would mangle it, read from `--<name>-file`. */
export function typedOrFromFile(
  tree: Tree,
  name: string,
  typed: string | undefined,
  file: string | undefined,
): string | undefined {
  if (file === undefined) return typed;
  if (typed !== undefined)
    throw new UsageError(`--${name} and --${name}-file cannot be used together.`, 'Pass one of them.');
  const text = tree.files.text(file)?.trim();
  if (text) return text;
  throw new PanError('file_not_found', `${file} is missing or empty.`, {
    remedy: `Check the path given to --${name}-file.`,
  });
}

export function requiredText(
  tree: Tree,
  name: string,
  typed: string | undefined,
  file: string | undefined,
): string {
  const text = typedOrFromFile(tree, name, typed, file);
  if (text === undefined)
    throw new UsageError(`--${name} is missing.`, `Pass --${name} TEXT or --${name}-file PATH.`);
  return text;
}
