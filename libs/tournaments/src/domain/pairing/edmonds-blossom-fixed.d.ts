declare module 'edmonds-blossom-fixed' {
  /** Takes edges as two vertices and a weight. Gives each vertex its partner, or -1. */
  export default function match(edges: [number, number, number][], isAsLargeAsCanBe: boolean): number[];
}
