import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { Board, isSolvable, type Shape } from '#rules';
import { Solver } from '#solver';
import { shapeOf } from './board-options.js';
import { EXIT, Failure } from './failure.js';
import { counted, print, type Shell } from './shell.js';

export interface SolveOptions extends Partial<Shape> {
  readonly json?: boolean;
}

/** A line that is no position is reported, and the rest are still solved. */
export async function solve({ json, ...board }: SolveOptions, shell: Shell): Promise<void> {
  const shape = shapeOf(board);
  const solver = solverFor(shape);
  let [number, refused] = [0, 0];

  for await (const line of createInterface({
    input: Readable.from(decode(shell.stdin)),
    crlfDelay: Infinity,
  })) {
    number++;
    if (line.trim() === '') continue;
    try {
      const moves = readPosition(line, shape);
      const [position, score] = [moves.join(''), solver.score(moves)];
      print(shell.stdout, json ? JSON.stringify({ position, score }) : `${position} ${score}`);
    } catch (error) {
      refused++;
      print(shell.stderr, `Line ${number}: ${(error as Error).message}`);
    }
  }
  if (refused > 0) throw new Failure(`${counted(refused, 'line')} could not be solved.`);
}

async function* decode(input: AsyncIterable<Buffer | string>): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let bytes = Buffer.alloc(0);

  for await (const chunk of input) {
    bytes = Buffer.concat([bytes, Buffer.from(chunk)]);
    // A byte-order mark may arrive a byte at a time.
    if (!decoder && bytes.length < 2) continue;
    decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8');
    yield decoder.decode(bytes, { stream: true });
    bytes = Buffer.alloc(0);
  }
  yield bytes.toString();
}

function solverFor(shape: Shape): Solver {
  if (!isSolvable(shape) || shape.columns > 9)
    throw new Failure('That board is too large to solve. The largest are 9x5, 8x7 and 6x9.', EXIT.wrongUsage);
  return new Solver(shape);
}

/** A score may follow the digits, as in this command's own output, unless it could be a second column. */
function readPosition(line: string, shape: Shape): number[] {
  const [, digits] = /^(?!\d[\s,;]+[1-9]$)(\d+)(?:[\s,;]+-?\d+)?$/.exec(line.normalize('NFKC').trim()) ?? [];
  if (!digits) throw new Error('A position is the columns played, as digits with no spaces, like 4453.');

  const moves = Array.from(digits, Number);
  moves.reduce((board, column, index) => {
    const drop = board.drop(column, index % 2 === 0 ? 'red' : 'green');
    if (drop.line) throw new Error(`The game is over: move ${index + 1} wins it.`);
    return drop.board;
  }, Board.empty(shape));
  return moves;
}
