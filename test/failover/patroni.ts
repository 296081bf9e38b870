import { expect } from '@jest/globals';
import { copyFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { atEnd } from '../support/cleanup.js';
import { runSql } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { findPostgres, ownedDirectory, owner } from '../support/local-postgres.js';
import { freePort } from '../support/ports.js';
import { fromRoot } from '../support/processes.js';
import { run } from '../support/programs.js';

const freeAddress = async () => `127.0.0.1:${await freePort()}`;

/** The recipe of docs/cluster.md, with its three machines on loopback. */
export async function startPatroni() {
  const machines = [];
  for (const name of ['db1', 'db2', 'db3']) {
    const directory = ownedDirectory();
    atEnd(() => rmSync(directory, { recursive: true, force: true }));
    copyFileSync(fromRoot('deploy/patroni/patroni.yml'), join(directory, 'patroni.yml'));
    const [etcd, peer, api, postgres] = [
      await freeAddress(),
      await freeAddress(),
      await freeAddress(),
      await freeAddress(),
    ];
    machines.push({ name, directory, etcd, peer, api, postgres });
  }

  async function start(machine) {
    const { name, directory, etcd, peer, api, postgres } = machine;
    const options = { ...owner, cwd: directory };
    const stopEtcd = await run('etcd', [], {
      ...options,
      env: {
        ETCD_NAME: name,
        ETCD_LISTEN_CLIENT_URLS: `http://${etcd}`,
        ETCD_ADVERTISE_CLIENT_URLS: `http://${etcd}`,
        ETCD_LISTEN_PEER_URLS: `http://${peer}`,
        ETCD_INITIAL_ADVERTISE_PEER_URLS: `http://${peer}`,
        ETCD_INITIAL_CLUSTER: machines.map((other) => `${other.name}=http://${other.peer}`).join(),
      },
    });
    const stopPatroni = await run('patroni', ['patroni.yml'], {
      ...options,
      env: {
        HOME: directory,
        LC_ALL: 'C.UTF-8',
        PATRONI_NAME: name,
        PATRONI_ETCD3_HOSTS: machines.map((other) => other.etcd).join(),
        PATRONI_RESTAPI_LISTEN: api,
        PATRONI_RESTAPI_CONNECT_ADDRESS: api,
        PATRONI_POSTGRESQL_LISTEN: postgres,
        PATRONI_POSTGRESQL_CONNECT_ADDRESS: postgres,
        PATRONI_POSTGRESQL_DATA_DIR: join(directory, 'data'),
        PATRONI_POSTGRESQL_BIN_DIR: findPostgres(),
        PATRONI_SUPERUSER_USERNAME: 'postgres',
        PATRONI_SUPERUSER_PASSWORD: 'super',
        PATRONI_REPLICATION_USERNAME: 'replicator',
        PATRONI_REPLICATION_PASSWORD: 'copy',
      },
    });
    /** As when its power is cut: every process ends at once, and tells nobody. */
    machine.kill = atEnd(async () => {
      await Promise.all([stopPatroni(), stopEtcd()]);
      process.kill(Number.parseInt(readFileSync(join(directory, 'data/postmaster.pid'), 'utf8')), 'SIGQUIT');
    });
  }
  await Promise.all(machines.map(start));

  const LISTEN = await freeAddress();
  const servers = machines.flatMap(({ postgres, api }, index) => [
    [`POSTGRES_${index + 1}`, postgres],
    [`PATRONI_PORT_${index + 1}`, api.split(':')[1]],
  ]);
  await run('haproxy', ['-f', fromRoot('deploy/patroni/haproxy.cfg')], {
    env: { LISTEN, ...Object.fromEntries(servers) },
  });

  /** Resolves with the primary, once it has both replicas, and one of them is synchronous. */
  const untilWhole = () =>
    eventually(async () => {
      const { members } = await (await fetch(`http://${machines[0].api}/cluster`)).json();
      expect(
        members.map(({ role, state }) => `${role} ${state.replace('streaming', 'running')}`).sort(),
      ).toEqual(['leader running', 'replica running', 'sync_standby running']);
      return machines.find(({ name }) => name === members.find(({ role }) => role === 'leader').name);
    });
  await untilWhole();

  const superuser = `postgres://postgres:super@${LISTEN}/postgres`;
  await eventually(() => runSql(superuser, `CREATE ROLE fourfold LOGIN PASSWORD 'secret'`));
  await runSql(superuser, 'CREATE DATABASE fourfold OWNER fourfold');
  return { url: `postgres://fourfold:secret@${LISTEN}/fourfold`, untilWhole, start };
}
