export const COLORS = ['red', 'green'] as const;

export type Color = (typeof COLORS)[number];

export function opponentOf(color: Color): Color {
  return color === 'red' ? 'green' : 'red';
}
