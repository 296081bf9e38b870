import type { VNode } from 'preact';
import { PERIODS } from '../state/chosen-period.js';
import { bindQuery, route } from '../state/route.js';
import { Select, TextField } from './fields.js';

/** `labels` replace those of some periods. */
export function PeriodFields({ labels = {} }: { labels?: Partial<Record<string, string>> }): VNode {
  const hasDates = route.value.query.period === 'dates';
  const options = PERIODS.map(([period, label]) => [period, labels[period] ?? label] as const);
  return (
    <>
      <Select<string> label="Period" options={options} {...bindQuery('period')} />
      {hasDates && <TextField label="First day" type="date" {...bindQuery('from')} />}
      {hasDates && <TextField label="Last day" type="date" {...bindQuery('until')} />}
    </>
  );
}
