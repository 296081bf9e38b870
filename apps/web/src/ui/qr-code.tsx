import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { encode } from 'uqr';

/** The blank margin that the standard asks for, in modules. */
const QUIET_ZONE = 4;

/** Dark on light in every colour scheme, since many scanners read nothing else. */
export function QrCode({ label, text }: { label: string; text: string }): VNode {
  const { size, path } = useMemo(() => outline(text), [text]);
  return (
    <svg
      class="qr"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label={label}
      shape-rendering="crispEdges"
    >
      <rect width={size} height={size} fill="#fff" />
      <path d={path} fill="#000" />
    </svg>
  );
}

/** A rectangle for each run of dark modules in a row. */
function outline(text: string): { size: number; path: string } {
  const { size, data } = encode(text, { ecc: 'M', border: QUIET_ZONE });
  const runs = data.flatMap((row, y) =>
    Array.from(
      row.map(Number).join('').matchAll(/1+/g),
      ({ 0: { length }, index: x }) => `M${x} ${y}h${length}v1H${x}z`,
    ),
  );
  return { size, path: runs.join('') };
}
