import { ConnectionError, newKey, type Tournament, type TournamentRequest } from '#client';
import { admin } from '../../admin/admin.js';

const IN_DOUBT = 'No answer came from the server. Create it again to make sure: that cannot make it twice.';

/** The key of each request that has had no answer. It outlasts the form, which may be filled in again. */
const unanswered = new Map<string, string>();

export async function createOnce(request: TournamentRequest): Promise<Tournament> {
  const terms = JSON.stringify(request);
  const idempotencyKey = unanswered.get(terms) ?? newKey();
  unanswered.set(terms, idempotencyKey);

  const tournament = await admin()
    .createTournament({ ...request, idempotencyKey })
    .catch((failure: unknown) => {
      throw failure instanceof ConnectionError ? new Error(IN_DOUBT) : failure;
    });
  unanswered.delete(terms);
  return tournament;
}
