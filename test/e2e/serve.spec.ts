import { describe, expect, it } from '@jest/globals';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { FourfoldClient } from '#client';
import { temporaryDirectory } from '../support/directories.js';
import { freePort } from '../support/ports.js';
import { fourfold, serve } from '../support/processes.js';
import { connectTo } from '../support/service.js';

const failure = (sentence) => ({ code: 1, stdout: '', stderr: `${sentence}\n` });

describe('fourfold serve', () => {
  const [directory, elsewhere] = [join(temporaryDirectory(), 'new folder'), temporaryDirectory()];
  const tokenFile = join(directory, 'admin-token');
  const environment = { PORT: '0', FOURFOLD_DATA_DIR: directory };
  let node;

  it('says where it is, where its data is, and what to try', async () => {
    node = await serve(environment);

    expect(node.output.stdout).toBe(`Fourfold is serving at ${node.url}

  Data         ${directory} (embedded database)
  Admin token  ${tokenFile}
  Network      this machine only. Set HOST=0.0.0.0 to let others in.

Try next:
  curl ${node.url}/v1/players -d '{"name": "Ola"}'
  ${node.url}/docs describes every route.

`);
    expect(node.output.stderr).toBe('');
  });

  it('keeps the admin token from other users', () => {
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

  it('has one sentence for a bad setting', async () => {
    expect(await fourfold(['serve'], { PORT: 'http' }).ended).toEqual(
      failure('PORT must be a whole number from 0 to 65535.'),
    );
  });

  it('logs a refused command, stops cleanly on SIGTERM, and has the same admin token next time', async () => {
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
    expect((await new FourfoldClient({ url, token }).head()).position).toBe(2);
  });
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
