// Which confirmations are in force.
import { setting } from '../../../planning/config';
import type { SettingName } from '../../../planning/config-keys';
import type { ReadContext } from '../../../verb/context';

export type Gate = Extract<SettingName, `gates.${string}`>;

/** A program that drives the host sets this: nobody is there to answer, and it does its own advancing. */
export function isUnattended({ env }: ReadContext): boolean {
  return Boolean(env.PAN_UNATTENDED);
}

export function isGateOn(context: ReadContext, gate: Gate): boolean {
  const { tree } = context;
  return setting(tree, gate) && setting(tree, 'mode') !== 'yolo' && !isUnattended(context);
}

/** What the commands that write a project or a roadmap are to have the user agree to. */
export function subjectsToConfirm(context: ReadContext): string[] {
  const gates = {
    project: 'gates.confirm_project',
    phases: 'gates.confirm_phases',
    roadmap: 'gates.confirm_roadmap',
  } as const;
  return Object.entries(gates).flatMap(([subject, gate]) => (isGateOn(context, gate) ? subject : []));
}
