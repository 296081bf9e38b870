import type { RecordedWinner } from '#contract';
import { CLASSIC, type Color, defaultConnect, type Shape } from '#rules';
import type { Size } from './board-size.js';
import { type Fault, quoted, UnclearCell } from './faults.js';
import type { Columns } from './headings.js';
import { damageTo, nameIn } from './names.js';
import type { Row } from './rows.js';

export interface SheetGame extends Shape {
  readonly line: number;
  /** Names or ids. */
  readonly first: string;
  readonly second: string;
  /** From 1. A file may hold 50 million, and a plain list takes eight bytes for each. */
  readonly moves: Uint16Array;
  readonly openingDiscs?: number;
  /** As `readDate` gives it. */
  readonly playedAt?: string;
  readonly winner?: RecordedWinner;
  readonly rated?: boolean;
  /** Only Fourfold's own CSV has these. */
  readonly id?: string;
  readonly color?: Color;
}

/** Reads the cells of one game, and keeps every fault that it meets. */
export class GameRow<Column extends string> {
  readonly faults: Fault[] = [];

  constructor(
    readonly row: Row,
    private readonly header: Row,
    private readonly columns: Columns<Column>,
  ) {}

  text(column: Column): string {
    return this.cellOf(this.row, column);
  }

  /** `undefined` if the cell is empty, or at fault. */
  optional<Value>(column: Column, read: (cell: string) => Value): Value | undefined {
    const cell = this.text(column);
    try {
      return cell ? read(cell) : undefined;
    } catch (error) {
      if (!(error instanceof UnclearCell)) throw error;
      this.refuse(`${this.heading(column)} is ${quoted(cell)}. ${error.message}`);
      return undefined;
    }
  }

  required<Value>(column: Column, read: (cell: string) => Value): Value | undefined {
    if (!this.text(column)) this.refuse(`${this.heading(column)} is empty.`);
    return this.optional(column, read);
  }

  name(column: Column): string {
    const name = this.required(column, nameIn) ?? '';
    const damage = damageTo(name);
    if (damage) this.refuse(damage);
    return name;
  }

  board(this: GameRow<Column | keyof Shape>, size: Size = CLASSIC): Shape {
    const columns = this.optional('columns', readWholeNumber) ?? size.columns;
    const rows = this.optional('rows', readWholeNumber) ?? size.rows;
    return {
      columns,
      rows,
      connect: this.optional('connect', readWholeNumber) ?? defaultConnect(columns, rows),
    };
  }

  refuse(message: string): void {
    this.faults.push({ line: this.row.line, message });
  }

  private heading(column: Column): string {
    return this.cellOf(this.header, column).replace(/\s+/g, ' ');
  }

  private cellOf({ cells }: Row, column: Column): string {
    const index: number | undefined = this.columns[column];
    return cells[index ?? -1] ?? '';
  }
}

export function readWholeNumber(cell: string): number {
  const digits = /^['+]?(\d{1,6})([.,]0{1,2})?$/.exec(cell)?.[1];
  if (!digits) throw new UnclearCell('Write a whole number.');
  return Number(digits);
}

export function readBoolean(cell: string): boolean {
  if (/^(true|yes|y|1|prawda|tak)$/i.test(cell)) return true;
  if (/^(false|no|n|0|fałsz|nie)$/i.test(cell)) return false;
  throw new UnclearCell('Write true or false.');
}
