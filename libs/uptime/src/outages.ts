/** A stretch in which no command could be stored, in epoch milliseconds. */
export interface Outage {
  readonly from: number;
  readonly to: number;
}

/** Adds the latest outage, which takes in any that it overlaps or touches. */
export function withOutage(outages: readonly Outage[], latest: Outage): Outage[] {
  const apart = outages.filter(({ to }) => to < latest.from);
  return [...apart, { from: Math.min(latest.from, outages[apart.length]?.from ?? Infinity), to: latest.to }];
}

/** For other libraries' SQL: the interval for which no node has served since the time that this expression gives. */
export function downtimeSql(since: string): string {
  return `coalesce((SELECT sum(ended_at - greatest(began_at, ${since})) FROM outages WHERE ended_at > ${since}), '0')`;
}
