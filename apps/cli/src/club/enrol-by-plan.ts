import {
  carryOut,
  enrolledText,
  type GroupChange,
  lookUpRoster,
  planRoster,
  quoted,
  type Roster,
  type RosterPlan,
} from '#sheets';
import type { AdminSession } from '../admin/with-admin.js';
import { counted, print, type Shell } from '../shell.js';
import { type Cards, withAdvice } from './cards/cards.js';
import { inLineOrder, refusal } from './refusal.js';
import { mentionUnread } from './unread.js';

const RUN_AGAIN = 'Run the same command again: it does what is left, and gives the cards.';

export interface PlanOptions {
  readonly dryRun?: boolean;
  readonly bot?: boolean;
  readonly matchNames?: boolean;
}

/** For a roster with groups or references, which is expected to list players who are enrolled already. */
export async function enrolByPlan(
  roster: Roster,
  cards: Cards,
  options: PlanOptions,
  session: AdminSession,
  shell: Shell,
): Promise<void> {
  const { admin, reader } = session;
  const facts = await lookUpRoster(roster, reader, admin);
  // A reference says who is meant, so a card that was made for a namesake is not asked for.
  await cards.recall(facts.checks.map(({ key, player, holder }) => ({ key, player: holder ?? player })));
  const plan = planRoster(roster, facts, { areBots: options.bot, justEnrolled: cards.undelivered });
  mentionUnread(roster.unread, shell);
  requireSound(plan, options);

  const say = (text: string): void => print(shell.stderr, text);
  const renamed = plan.known.filter(({ name, player }) => player?.name !== name);
  const notes = inLineOrder([
    ...roster.titles.map(({ line, text }) => ({ line, message: `${quoted(text)} is taken for a title.` })),
    ...renamed.map((pupil) => ({ line: pupil.line, message: enrolledText(pupil) })),
    ...(options.dryRun ? plan.newcomers : []).map(({ line, name }) => ({
      line,
      message: `${quoted(name)} is new.`,
    })),
  ]);
  for (const { line, message } of notes) say(`Line ${line}: ${message}`);
  for (const group of plan.groups) say(groupText(group));

  if (!options.dryRun) {
    await cards.enrol(plan.newcomers);
    const newIds = plan.newcomers.map(({ key }) => cards.idOf(key) ?? '');
    // The cards come last: while they wait, they tell the next run whom this one enrolled.
    await carryOut(plan, newIds, admin).catch((error: unknown) => {
      throw withAdvice(error, RUN_AGAIN);
    });
    await cards.deliver();
  }
  say(summary(plan, options));
  if (!options.dryRun) cards.remarks().forEach(say);
}

function requireSound({ faults, doubts }: RosterPlan, { matchNames }: PlanOptions): void {
  const open = matchNames ? [] : doubts;
  if (faults.length + open.length === 0) return;
  const advice =
    ' If a name alone means the same person in each case, give --match-names. A namesake needs a name that differs.';
  throw refusal([...faults, ...open], `Nothing was changed.${open.length > 0 ? advice : ''}`);
}

function groupText({ id, name, joining, leaving, staying }: GroupChange): string {
  const list = (verb: string, names: readonly (string | null)[]): string =>
    names.length > 0 ? ` ${verb}: ${names.map((one) => quoted(one ?? '')).join(', ')}.` : '';
  return (
    `The group ${quoted(name)} ${id ? `keeps ${counted(staying, 'member')}` : 'is new'}.` +
    list(
      'Joining',
      joining.map((pupil) => pupil.player?.name ?? pupil.name),
    ) +
    list(
      'Leaving',
      leaving.map((member) => member.name),
    )
  );
}

function summary({ newcomers, known, references }: RosterPlan, { dryRun, bot }: PlanOptions): string {
  const parts = [
    `${dryRun ? 'Would enrol' : 'Enrolled'} ${counted(newcomers.length, bot ? 'bot' : 'player')}`,
    known.length > 0 && `${known.length} enrolled already`,
    references.length > 0 && `${references.length} of those given a reference`,
  ];
  return `${parts.filter(Boolean).join('; ')}.`;
}
