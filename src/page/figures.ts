// How pages write numbers and times. They are the same in every locale, since a page is passed around.

export function grouped(count: number | string): string {
  return String(count).replace(/^\d+/, (digits) => digits.replace(/\B(?=(?:\d{3})+$)/g, ','));
}

export function dollars(amount: number): string {
  return amount > 0 && amount < 0.005 ? '<$0.01' : `$${grouped(amount.toFixed(2))}`;
}

/** 950, 12.4k, 3.1M. */
export function abbreviated(count: number): string {
  if (count < 1000) return String(count);
  return count < 999_950 ? `${(count / 1e3).toFixed(1)}k` : `${(count / 1e6).toFixed(1)}M`;
}

/** 45 s, 12 min, 2 h 5 min. */
export function duration(ms: number): string {
  const minutes = Math.round(ms / 60_000);
  if (ms < 59_500) return `${Math.round(ms / 1000)} s`;
  if (minutes < 60) return `${minutes} min`;
  return `${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${minutes % 60} min` : ''}`;
}

/** From a UTC timestamp: 2027-01-15 08:00 UTC. */
export function moment(timestamp: string): string {
  return `${timestamp.slice(0, 10)} ${timestamp.slice(11, 16)} UTC`;
}
