// How a run's names and times are put to a person.
import { HOSTS } from '../../../hosts/all';
import type { HostId } from '../../../hosts/host';
import { moment } from '../../../page/figures';
import type { Work } from './events';

export const hostTitle = (id: HostId | null): string => HOSTS.find((host) => host.id === id)?.title ?? 'PAN';

export const isoTime = (ms: number): string => new Date(ms).toISOString();

/** In UTC, so that a replay elsewhere gives the same words. */
export const momentAt = (ms: number): string => moment(isoTime(ms));

export function workTitle({ phase, step }: Pick<Work, 'phase' | 'step'>): string {
  return `${phase ? `phase ${phase}, ` : ''}${step.replaceAll('_', ' ')}`;
}
