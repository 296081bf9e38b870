// Loaded into each process that a benchmark starts, to tell what it uses.
import { writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

if (isMainThread) {
  process.on('message', () => {
    const { user, system } = process.cpuUsage();
    const { rss, heapUsed } = process.memoryUsage();
    process.send({ cpuMs: (user + system) / 1000, residentMb: rss / 2 ** 20, heapMb: heapUsed / 2 ** 20 });
  });
  process.channel.unref();

  process.on('exit', () => process.connected && writeSync(3, String(process.resourceUsage().maxRSS / 1024)));
}
