import { BYTE_ORDER_MARK, lineEndingOf, withLineEnding } from '../text/lines';

/** A history file with `blocks` added at its end. One that is new starts with `header` and uses `lineEnding`. */
export function withHistory(
  old: string | undefined,
  header: string,
  blocks: readonly string[],
  lineEnding: string,
): string {
  if (!old?.replace(BYTE_ORDER_MARK, '').trim())
    return withLineEnding(`${[header, ...blocks].join('\n\n')}\n`, lineEnding);
  return (
    old + withLineEnding(`${old.endsWith('\n') ? '\n' : '\n\n'}${blocks.join('\n\n')}\n`, lineEndingOf(old))
  );
}
