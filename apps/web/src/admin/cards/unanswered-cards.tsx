import type { VNode } from 'preact';
import { useAction } from '../../state/use-action.js';
import { SendAgain } from '../../ui/send-again.js';
import { counted } from '../../ui/words.js';
import { send, tokensUnderWay, unansweredRequests } from './requests.js';

export function UnansweredCards(): VNode | null {
  const { run, error } = useAction();
  const requests = unansweredRequests.value.filter(({ token }) => !tokensUnderWay.value.includes(token));
  if (requests.length === 0) return null;

  async function sendAll(): Promise<string> {
    for (const request of requests) await send(request);
    return `${counted(requests.length, 'card')} came, for you to hand over.`;
  }
  const tokens = requests.filter(({ id }) => id).length;

  return (
    <SendAgain
      title={`${counted(requests.length, 'card')} did not come`}
      error={error}
      onSend={() => run('Asking for the cards…', sendAll)}
    >
      {requests.map(
        ({ name, token }) =>
          name && (
            <span key={token}>
              <bdi>{name}</bdi> may have been registered.{' '}
            </span>
          ),
      )}
      {tokens > 0 && `${counted(tokens, 'token')} may have been issued. `}
      Sending it again gets the cards, and does nothing twice.
    </SendAgain>
  );
}
