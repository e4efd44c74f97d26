// `--auto` is stored nowhere, so the stop guard learns of it from the calls that a conversation makes.
import type { ProjectCall } from './hook';

export const AUTO_RUN = 'auto-run';
const NEXT_ACTION = /pan-tools\S* next-action\b([^\n;&|]*)/;

/** A call with a stage is a command's own, so one without `--auto` ends the automatic run. */
export function noteAutoRun({ event: { agent, tool }, memo }: ProjectCall): void {
  const words = agent ? [] : (NEXT_ACTION.exec(tool?.command ?? '')?.[1]?.split(/[\s=]+/) ?? []);
  if (words.includes('--auto')) memo.isFirst(AUTO_RUN);
  else if (words.includes('--stage')) memo.forget(AUTO_RUN);
}
