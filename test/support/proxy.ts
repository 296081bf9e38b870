import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { atEnd } from './cleanup.js';

/** A TCP proxy on loopback in front of `url`, whose wire the test can cut. */
export async function startProxy(url) {
  let target = new URL(url);
  const [sockets, fars] = [new Set(), new Set()];
  let [isDown, isMute] = [false, false];
  let loseReplyTo, onLost, swallow, cutAfter;

  const server = createServer((near) => {
    if (isDown) return near.resetAndDestroy();
    const far = connect(target.port || 5432, target.hostname);
    let isDoomed = false;
    fars.add(far);

    for (const socket of [near, far]) {
      sockets.add(socket.setNoDelay());
      socket
        .on('error', () => undefined)
        .on('close', () => [near, far].forEach((end) => (end.destroy(), sockets.delete(end))));
    }
    near.on('data', (bytes) => {
      if (loseReplyTo && bytes.includes(loseReplyTo)) [isDoomed, loseReplyTo] = [true, undefined];
      if (isMute) return;
      if (!swallow || !bytes.includes(swallow)) far.write(bytes);
    });
    far.on('data', (bytes) => {
      if (isDoomed) onLost(void near.destroy());
      else if (cutAfter && bytes.includes(cutAfter))
        near.end(bytes.subarray(0, bytes.indexOf(cutAfter) + cutAfter.length));
      else if (near.writable) near.write(bytes);
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  const proxy = {
    url: Object.assign(new URL(url), { host: `127.0.0.1:${server.address().port}` }).href.replace(/\/$/, ''),
    /** The next request that contains `text` gets through, and its reply does not. Resolves when that has happened. */
    loseReplyTo: (text) => new Promise((resolve) => ([loseReplyTo, onLost] = [text, resolve])),
    /** Replies end right after `text`. */
    cutReplyAfter: (text) => (cutAfter = text),
    /** Requests that contain `text` vanish, and their connection stays open. */
    swallow: (text) => (swallow = text),
    /** The connections that are open now take nothing more, and stay open. */
    stopReading: () => fars.forEach((far) => far.pause()),
    /** As an address does in a failover: the open connections break, and new ones reach `other`. */
    leadTo(other) {
      target = new URL(other);
      sockets.forEach((socket) => socket.destroy());
    },
    /** The open connections stay where they are. */
    leadNewTo: (other) => (target = new URL(other)),
    goDown() {
      isDown = true;
      sockets.forEach((socket) => socket.destroy());
    },
    /** Everything vanishes, and every connection stays open. */
    goMute: () => (isMute = true),
    comeBack: () => (isDown = isMute = false),
  };
  atEnd(() => (proxy.goDown(), server.close()));
  return proxy;
}
