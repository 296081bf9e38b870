import { describe, expect, it } from '@jest/globals';
import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { FourfoldClient } from '#client';
import { dataDirectory, temporaryDirectory } from '../../support/directories.js';
import { eventually } from '../../support/eventually.js';
import { freePort } from '../../support/ports.js';
import { fourfold, fromRoot, runProgram, serve } from '../../support/processes.js';
import { connectTo } from '../../support/service.js';
import { itOnPosix } from '../../support/platform.js';

const failure = (sentence) => ({ code: 1, stdout: '', stderr: `${sentence}\n` });

describe('fourfold serve', () => {
  const [directory, elsewhere] = [join(temporaryDirectory(), 'new folder'), dataDirectory()];
  const tokenFile = join(directory, 'admin-token');
  const environment = { PORT: '0', FOURFOLD_DATA_DIR: directory };
  let node;

  it('says where it is, where its data is, and what to try', async () => {
    node = await serve(environment);

    expect(node.output.stdout).toBe(`Fourfold is serving at ${node.url}

  Data         ${directory} (embedded database)
  Backups      ${join(directory, 'backups')}, daily. Keep a copy of that folder on another disk.
  Admin token  ${tokenFile}
  Network      this machine only. Set HOST=0.0.0.0 to let others in.

Try next:
  Open ${node.url} in a browser, and play.
  curl ${node.url}/v1/players -d '{"name": "Ola"}'
  ${node.url}/docs describes every route.

`);
    expect(node.output.stderr).toBe('');
  });

  itOnPosix('keeps the admin token from other users', () => {
    expect([statSync(directory).mode & 0o777, statSync(tokenFile).mode & 0o777]).toEqual([0o700, 0o600]);
  });

  it('has one sentence for a data directory in use', async () => {
    expect(await fourfold(['serve'], environment).ended).toEqual(
      failure(
        `The data directory ${directory} is in use by another Fourfold: stop that one, or set FOURFOLD_DATA_DIR.`,
      ),
    );
  });

  it('has one sentence for a busy port', async () => {
    const { port } = new URL(node.url);

    expect(await fourfold(['serve'], { PORT: port, FOURFOLD_DATA_DIR: elsewhere }).ended).toEqual(
      failure(`Port ${port} is in use: stop the program that has it, or set PORT to another.`),
    );
  });

  it('has one sentence for an unreachable database', async () => {
    const address = `127.0.0.1:${await freePort()}`;

    expect(
      await fourfold(['serve'], { DATABASE_URL: `postgres://ola:secret@${address}/club` }).ended,
    ).toEqual(failure(`Cannot use the database at ${address}/club: connect ECONNREFUSED ${address}.`));
  });

  it('has one sentence for a password that the URL lacks, and does not wait for the server to hang up', async () => {
    const authentication = (kind, text) =>
      Buffer.from(`R\0\0\0${String.fromCharCode(8 + text.length)}\0\0\0${String.fromCharCode(kind)}${text}`);
    const postgres = createServer((socket) => {
      const replies = [
        authentication(10, 'SCRAM-SHA-256\0\0'),
        authentication(11, 'r=nonce,s=c2FsdA==,i=4096'),
      ];
      socket.on('data', () => socket.write(replies.shift() ?? '')).on('error', () => undefined);
    });
    await once(postgres.listen(0, '127.0.0.1'), 'listening');
    const address = `127.0.0.1:${postgres.address().port}`;

    expect(await fourfold(['serve'], { DATABASE_URL: `postgres://ola@${address}/club` }).ended).toEqual(
      failure(`Cannot use the database at ${address}/club: it asks for a password, and the URL has none.`),
    );
    postgres.close();
  });

  itOnPosix(
    'finishes a request that is in flight at SIGTERM, and does not wait on its idle connection',
    async () => {
      const stopping = await serve({ PORT: '0', FOURFOLD_DATA_DIR: elsewhere });
      const socket = connect(new URL(stopping.url).port, '127.0.0.1').setEncoding('utf8');
      socket.write(
        'POST /v1/players HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: 15\r\n\r\n',
      );
      await once(socket, 'data');

      stopping.kill('SIGTERM');
      await eventually(() => expect(fetch(`${stopping.url}/health/live`)).rejects.toThrow());
      socket.write('{"name": "Ola"}');

      expect((await socket.toArray()).join('')).toMatch(/^HTTP\/1.1 201 [^]*connection: close/i);
      expect((await stopping.ended).code).toBe(0);
    },
  );

  itOnPosix('leaves no damaged database behind a first start that could not write all of it', async () => {
    const fresh = { PORT: '0', FOURFOLD_DATA_DIR: temporaryDirectory() };
    const start = [process.execPath, fromRoot('dist/apps/cli/src/main.js'), 'serve'];

    expect(await runProgram('sh', ['-c', 'ulimit -f 500; exec "$@"', 'sh', ...start], fresh).ended).toEqual(
      failure(`Cannot use the database in ${fresh.FOURFOLD_DATA_DIR}: EFBIG: file too large, write.`),
    );
    const next = await serve(fresh);
    expect(await (await connectTo(next.url)).register('Ola')).toMatchObject({ name: 'Ola' });
    await next.kill('SIGTERM');
  });

  it.each([
    ['a registration', ({ register }) => register()],
    ['a command with no rows beside it', (_, player) => player.createGame()],
  ])(
    'ends, and does not acknowledge %s, when the disk fails under the embedded database',
    async (_, send) => {
      const directory = dataDirectory();
      const BROKEN_DISK = join(directory, 'broken');
      const NODE_OPTIONS = `--require ${JSON.stringify(fromRoot('test/support/failing-disk.cjs'))}`;
      const doomed = await serve({ PORT: '0', FOURFOLD_DATA_DIR: directory, BROKEN_DISK, NODE_OPTIONS });
      const service = await connectTo(doomed.url);
      const player = await service.register();
      writeFileSync(BROKEN_DISK, '');

      await expect(send(service, player)).rejects.toThrow();

      expect(await doomed.ended).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('The embedded database has failed'),
      });
    },
  );

  it('has one sentence for a bad setting', async () => {
    expect(await fourfold(['serve'], { PORT: 'http' }).ended).toEqual(
      failure('PORT must be a whole number from 0 to 65535.'),
    );
  });

  itOnPosix(
    'logs a refused command, stops cleanly on SIGTERM, and has the same admin token next time',
    async () => {
      const ola = await (await connectTo(node.url)).register('Ola');
      const { id } = await ola.createGame();
      const { requestId } = await ola.resign(id).catch((error) => error);
      const token = readFileSync(tokenFile, 'utf8').trim();

      const { code, stderr } = await node.kill('SIGTERM');

      expect(code).toBe(0);
      expect(JSON.parse(stderr)).toEqual({
        level: 'info',
        time: expect.any(String),
        context: 'Http',
        msg: 'Command refused',
        code: 'game-not-started',
        route: '/v1/games/:id/resign',
        requestId,
        player: ola.id,
        game: id,
      });
      const { url } = await serve(environment);
      expect((await new FourfoldClient({ url }).asAdmin(token).head()).position).toBe(2);
    },
  );
});

describe('fourfold', () => {
  it.each([[[]], [['dance']], [['serve', '--port', '1']]])(
    'exits with 2 on the wrong usage %j',
    async (args) => {
      expect(await fourfold(args).ended).toMatchObject({ code: 2, stdout: '' });
    },
  );

  it('has help', async () => {
    expect(await fourfold(['serve', '--help']).ended).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('DATABASE_URL'),
    });
  });
});
