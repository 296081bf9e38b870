import type { VNode } from 'preact';
import type { Tournament } from '#client';
import { mayActAs } from '../../admin/admin.js';
import { isOver } from '../stage.js';

export function OrganiserLinks({ tournament }: { tournament: Tournament }): VNode {
  return (
    <>
      {mayActAs('organiser') && (
        <a class="button" href={`#/tournaments/${tournament.id}/settings`}>
          {isOver(tournament) ? 'Rename' : 'Settings'}
        </a>
      )}
      {mayActAs('auditor') && (
        <a class="button" href={`#/admin/tournaments/${tournament.id}`}>
          Audit
        </a>
      )}
    </>
  );
}
