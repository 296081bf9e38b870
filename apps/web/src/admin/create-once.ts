import { ConnectionError, newKey } from '#client';
import { digest } from '../state/digest.js';
import { stored } from '../state/stored.js';

const IN_DOUBT = 'No answer came from the server. Create it again to make sure: that cannot make it twice.';

/** The key of each request that has had no answer, under a digest that may outlast the console's locking. The form may be filled in again. */
const unanswered = stored<Record<string, string>>('sessionStorage', 'unanswered', {});

/** A repeat gets the first answer, so it is asked whether what was made then still `stands`. */
export async function createOnce<Request, Made extends { readonly id: string }>(
  request: Request,
  create: (request: Request & { idempotencyKey: string }) => Promise<Made>,
  stands: (id: string) => Promise<boolean>,
): Promise<Made> {
  const terms = digest(JSON.stringify(request));
  const earlierKey = unanswered.value[terms];
  const idempotencyKey = earlierKey ?? newKey();
  unanswered.value = { ...unanswered.value, [terms]: idempotencyKey };

  try {
    const made = await create({ ...request, idempotencyKey });
    const isGone = earlierKey && !(await stands(made.id));
    unanswered.value = Object.fromEntries(Object.entries(unanswered.value).filter(([key]) => key !== terms));
    return isGone ? await createOnce(request, create, stands) : made;
  } catch (failure) {
    throw failure instanceof ConnectionError ? new Error(IN_DOUBT) : failure;
  }
}
