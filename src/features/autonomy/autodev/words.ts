// How a run's names and times are put to a person.
import { hostTitle } from '../../../hosts/all';
import type { HostId } from '../../../hosts/host';
import { moment } from '../../../page/figures';
import { isoTime } from '../../../platform/clock';
import type { Work } from './events';

export const workerTitle = (id: HostId | null): string => (id ? hostTitle(id) : 'PAN');

/** In UTC, so that a replay elsewhere gives the same words. */
export const momentAt = (ms: number): string => moment(isoTime(ms));

export function workTitle({ phase, step }: Pick<Work, 'phase' | 'step'>): string {
  return `${phase ? `phase ${phase}, ` : ''}${step.replaceAll('_', ' ')}`;
}
