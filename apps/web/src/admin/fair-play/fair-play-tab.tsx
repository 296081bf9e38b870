import type { VNode } from 'preact';
import { go, route } from '../../state/route.js';
import { Card } from '../../ui/page.js';
import { PlayerSearch } from '../../ui/player-search.js';
import { mayActAs } from '../admin.js';
import { MovesReport } from './moves-report.js';
import { Pairs } from './pairs.js';
import { VoidGames } from './void-games.js';

export function FairPlayTab({ view }: { view?: string }): VNode {
  const { player, opponent } = route.value.query;
  if (view === 'moves' && player) return <MovesReport key={player} id={player} />;
  if (view === 'void' && player && mayActAs('organiser'))
    return <VoidGames playerId={player} opponent={opponent} />;

  return (
    <>
      {view === 'void' && !mayActAs('organiser') && (
        <p class="note">Voiding games needs the role organiser.</p>
      )}
      <Pairs />
      <Card title="One player’s moves">
        <p class="muted">How often their latest games kept the best outcome, as the solver sees it.</p>
        <PlayerSearch
          label="Find a player"
          button="Report"
          onPlayer={({ id }) => go(`admin/fair-play/moves?player=${id}`)}
        />
      </Card>
    </>
  );
}
