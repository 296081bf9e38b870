import { EventBus } from '@nestjs/cqrs';
import { expect, it, jest } from '@jest/globals';
import { added, appendTo, newStream, openStore, range } from '../../../../test/support/event-store.js';
import { eventually } from '../../../../test/support/eventually.js';
import { LogTail } from './log-tail.js';

it('publishes each event of a followed category once and in order, from its start on', async () => {
  const { node, writer } = await openStore();
  const [stream, heard] = [newStream(), []];
  await writer.append(appendTo(stream, 0, [added(0)]));
  node.get(EventBus).subscribe(({ events }) => heard.push(...events.map(({ data }) => data.amount)));
  node.get(LogTail).follow('counter');
  await node.init();

  await writer.append(appendTo(newStream('other'), 0, [added(-1)]));
  await writer.append(appendTo(stream, 1, range(1, 6000).map(added)));

  await eventually(() => expect(heard).toEqual(range(1, 6000)));
});

it('is quiet a while after the last event, until it hears that the log has moved', async () => {
  const { node, writer, tail } = await openStore();
  const moved = new Promise((resolve) => tail.onAdvance(resolve));
  await node.init();
  expect(tail.isQuiet).toBe(false);

  const now = performance.now.bind(performance);
  const later = jest.spyOn(performance, 'now').mockImplementation(() => now() + 20_000);
  expect(tail.isQuiet).toBe(true);
  await writer.append(appendTo(newStream('unfollowed'), 0));
  await moved;

  expect(tail.isQuiet).toBe(false);
  later.mockRestore();
});
