import type { VNode } from 'preact';
import type { Game } from '#client';

export function CorrectionLinks({
  game: { corrects, correctedBy },
  base = 'games',
}: {
  game: Game;
  base?: string;
}): VNode {
  return (
    <>
      {correctedBy && <a href={`#/${base}/${correctedBy}`}>See the correction</a>}
      {corrects && <a href={`#/${base}/${corrects}`}>See the game that this one corrects</a>}
    </>
  );
}
