// Loaded into each process that a benchmark starts, to tell what it uses.
import { writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

if (isMainThread) {
  process.on('message', () => {
    const { user, system } = process.cpuUsage();
    process.send({ cpuMs: (user + system) / 1000, residentMb: process.memoryUsage.rss() / 2 ** 20 });
  });
  process.channel.unref();

  process.on('exit', () => process.connected && writeSync(3, String(process.resourceUsage().maxRSS / 1024)));
}
