import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { FourfoldClient } from '#client';
import { ADMIN_TOKEN } from '../../support/service.js';

/** Shorter than a freeze, so that attempts are left behind in the frozen node, to be run when it thaws. */
const PATIENCE_MS = 1000;

/** What these players' mistakes and races can earn them. */
const FAIR_REFUSALS = ['not-your-turn', 'column-out-of-range', 'version-conflict', 'draw-already-offered'];

/** Sends commands as a careful client does, and writes down all that it is told. */
export class Ledger {
  commands = [];
  /** What no node should ever answer. */
  surprises = [];
  /** Set it to end the retries of a test that has failed. */
  isAbandoned = false;
  /** While commits may be lost, nothing is promised of a command, and its refusals are no surprise. */
  isInDoubt = false;
  /** How often commits have been lost, and for each table, how many of those it has heard of. */
  losses = 0;
  heardOf = [];

  constructor(urls, random) {
    Object.assign(this, { urls, random });
  }

  beginDoubt() {
    this.isInDoubt = true;
    for (const command of this.commands) command.isInDoubt ||= command.isOpen;
  }

  /** Each table leaves its game, which may be gone. */
  async endDoubt() {
    this.losses++;
    while (this.heardOf.some((losses) => losses < this.losses) && !this.isAbandoned) await sleep(10);
    this.isInDoubt = false;
  }

  /** Resolves with the game, or with nothing if the command is refused. One in ten is sent twice at once. */
  async send(player, call) {
    const command = {
      actor: player.id,
      key: randomUUID(),
      answers: [],
      failures: 0,
      isOpen: true,
      isInDoubt: this.isInDoubt,
    };
    this.commands.push(command);
    const copies = this.random(10) === 0 ? 2 : 1;
    await Promise.all(Array.from({ length: copies }, () => this.#untilAnswered(player, call, command)));
    command.isOpen = false;
    return command.answers[0]?.game;
  }

  /** A read must show what was acknowledged before it, or own up to being stale. */
  async checkFresh({ id, version }) {
    const url = `${this.urls[this.random(2)]}/v1/games/${id}`;
    const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => undefined);
    const body = await response?.json().catch(() => undefined);
    if (!body || response.status === 503 || response.headers.has('fourfold-stale')) return;
    if (!(body.version >= version) && !this.isInDoubt)
      this.surprises.push(`A read of ${id} at version ${version} gave ${JSON.stringify(body)}`);
  }

  async #untilAnswered({ token }, call, command) {
    while (!this.isAbandoned) {
      let requestId;
      const noting = (...request) =>
        fetch(...request).then((reply) => ((requestId = reply.headers.get('x-request-id')), reply));
      const client = new FourfoldClient({
        url: this.urls[this.random(2)],
        token,
        retries: 0,
        timeoutMs: PATIENCE_MS,
        fetch: noting,
      });
      try {
        const game = await call(client, { idempotencyKey: command.key });
        return command.answers.push({ game, requestId });
      } catch (error) {
        const isFair = FAIR_REFUSALS.includes(error.code) || (command.isInDoubt && error.status < 500);
        if (error.status <= 500 && !isFair) this.surprises.push(error.message);
        if (error.status <= 500) return command.answers.push({ refusal: error.code });
        command.failures++;
        await sleep(20 + this.random(100));
      }
    }
  }
}

/** Two players, game after game, with mistakes and races, until `isOver()`. Each table has a quick-match lobby of its own. */
export async function playAtTable(ledger, players, table, random, isOver) {
  const admin = { id: 'admin', token: ADMIN_TOKEN };
  const at = (game, player, call) =>
    ledger.send(player, (client, key) => call(client, { ...key, expectedVersion: game.version }));

  async function begin(last) {
    const [first, second] = random(2) ? players : players.toReversed();
    // A new lobby after each loss, which may have left one of the two waiting in the old one.
    const clock = { initialSeconds: 3600 + table + 100 * ledger.heardOf[table] };
    const both = (call) => ledger.send(first, call).then(() => ledger.send(second, call));
    if (last && random(3) === 0) return both((client, key) => client.rematch(last.id, key));
    if (random(2) === 0) return both((client, key) => client.quickMatch({ clock, ...key }));

    const game = await ledger.send(first, (client, key) => client.createGame(key));
    return game && at(game, second, (client, options) => client.joinGame(game.id, options));
  }

  async function takeTurn(game) {
    const [mover, other] = players[0].id === game.players[game.turn].id ? players : players.toReversed();
    const drop = (player, column) =>
      at(game, player, (client, options) => client.dropDisc(game.id, column, options));
    const open = [...game.board[0]].flatMap((mark, index) => (mark === '.' ? index + 1 : []));
    const move = () => drop(mover, open[random(open.length)]);
    const luck = random(40);

    if (luck < 2) await drop(other, 1);
    if (luck === 2) await drop(mover, 8);
    if (luck === 3) await ledger.checkFresh(game);
    const rivals = {
      4: move,
      5: move,
      6: () => at(game, other, (client, options) => client.resign(game.id, options)),
      7: () => at(game, other, (client, options) => client.draw(game.id, 'offer', options)),
    };
    const replies = (await Promise.all([rivals[luck]?.(), move()])).filter(Boolean);
    if (replies.length !== 1 && !ledger.isInDoubt)
      ledger.surprises.push(`${replies.length} commands followed version ${game.version} of ${game.id}`);
    return replies[0];
  }

  for (let game; !isOver();) {
    if (ledger.heardOf[table] !== ledger.losses) [game, ledger.heardOf[table]] = [undefined, ledger.losses];
    game = await begin(game);
    while (game?.status === 'playing' && !isOver() && ledger.heardOf[table] === ledger.losses)
      game = await takeTurn(game);
    if (game?.status !== 'finished' || random(8) > 0) continue;
    const finished = game;
    await at(game, admin, (client, options) =>
      client.asAdmin(ADMIN_TOKEN).voidGame(finished.id, 'other', options),
    );
  }
}
