// A debugger that knows only TypeScript's lines, as an editor does. Node 20 runs it with --experimental-websocket.
// It breaks at a line of a source file, prints where it stopped and the value of an expression there, and lets go.

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';

const [inspector, file, line, expression] = process.argv.slice(2);
const [socket, messages] = [new WebSocket(inspector), new EventTarget()];
socket.onmessage = ({ data }) => {
  const { id, method = id, params, result = params } = JSON.parse(data);
  messages.dispatchEvent(new CustomEvent(method, { detail: result }));
};
const next = async (name) => (await once(messages, String(name)))[0].detail;

let sent = 0;
function call(method, params) {
  socket.send(JSON.stringify({ id: ++sent, method, params }));
  return next(sent);
}

const scripts = [];
messages.addEventListener('Debugger.scriptParsed', ({ detail }) => scripts.push(detail));
await once(socket, 'open');
await call('Debugger.enable');

const script = scripts.find(({ url }) => url.endsWith(file.replace(/\.ts$/, '.js')));
const mapUrl = new URL(script.sourceMapURL, script.url);
const map = new SourceMap(JSON.parse(readFileSync(mapUrl, 'utf8')));
const endOf = (lineNumber) => map.findEntry(lineNumber, 1000);
const lineNumber = [...Array(script.endLine).keys()].find(
  (each) => endOf(each).originalLine + 1 === Number(line),
);
await call('Debugger.setBreakpoint', { location: { scriptId: script.scriptId, lineNumber } });
console.log('waiting');

const [{ callFrameId, functionName, location }] = (await next('Debugger.paused')).callFrames;
const { originalSource, originalLine } = endOf(location.lineNumber);
const { result } = await call('Debugger.evaluateOnCallFrame', { callFrameId, expression });
console.log(
  `${functionName} ${new URL(originalSource, mapUrl).pathname}:${originalLine + 1} ${result.value}`,
);
await call('Debugger.resume');
socket.close();
