import { Duplex } from 'node:stream';
import { MessageChannel, type Worker } from 'node:worker_threads';

/** As much of a socket as `pg` needs, leading to the worker. Nothing outside the process can reach it. */
export class WorkerSocket extends Duplex {
  private readonly channel = new MessageChannel();

  constructor(private readonly worker: Worker) {
    super();
  }

  connect(): void {
    const { port1: near, port2: far } = this.channel;
    near.on('message', (reply: Uint8Array) => this.push(reply));
    near.on('close', () => this.destroy());
    this.worker.postMessage(far, [far]);
    process.nextTick(() => this.emit('connect'));
  }

  ref(): void {
    this.channel.port1.ref();
  }

  setNoDelay(): void {
    // Nothing is ever delayed here.
  }

  override _read(): void {
    // Replies are pushed as they come.
  }

  /** `pg` corks the messages of one query, so they cross to the worker together. */
  override _writev(writes: { chunk: Buffer }[], done: () => void): void {
    // A copy, or the whole pool behind a small Buffer would be cloned.
    this.channel.port1.postMessage(new Uint8Array(Buffer.concat(writes.map(({ chunk }) => chunk))));
    done();
  }

  override _final(done: () => void): void {
    this.channel.port1.close();
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.channel.port1.close();
    done(error);
  }
}
