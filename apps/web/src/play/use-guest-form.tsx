import type { VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { newCard, newToken } from '#client';
import type { Account } from '../state/accounts.js';
import { useClub } from '../state/club.js';
import { dismissGuest, guestWithCode, newGuest, seat, seatGuest } from '../state/guest.js';
import { CopyField } from '../ui/copy-field.js';
import { TextField } from '../ui/fields.js';

interface GuestForm {
  readonly fields: VNode;
  readonly admit: () => Promise<Account>;
}

/** Who the second of two at this screen is: a newcomer by name, or a member by code. */
export function useGuestForm(): GuestForm {
  const [name, setName] = useState('');
  const [code, setCode] = useState('');
  const isOpen = useClub()?.registration !== 'admin';
  // With the same secrets, a second try after a lost reply or a refused game registers nobody twice.
  const secrets = useMemo(() => ({ token: newToken(), card: newCard() }), [name]);
  const latest = useRef<Account | undefined>(undefined);
  useEffect(
    () => () => {
      if (seat.value?.guest === latest.current && seat.value?.gameIds.length === 0) dismissGuest();
    },
    [],
  );

  async function admit(): Promise<Account> {
    latest.current = code
      ? await guestWithCode(code, newToken())
      : await newGuest(name, secrets.token, secrets.card);
    seatGuest(latest.current, []);
    return latest.current;
  }

  const waiting = seat.value?.gameIds.length === 0 ? seat.value.guest : undefined;
  const fields = (
    <>
      {isOpen && (
        <TextField
          label="The other player’s name"
          placeholder="If they are new here"
          value={name}
          onValue={setName}
          takesFocus
          required={!code}
        />
      )}
      <TextField
        label={isOpen ? 'Or their code' : 'The other player’s code'}

        placeholder="If they have played here before"
        value={code}
        onValue={setCode}
        takesFocus={!isOpen}
        required={!isOpen}
      />
      {waiting?.code && (
        <CopyField label={`Code of ${waiting.name}, who is registered`} text={waiting.code} />
      )}
    </>
  );
  return { fields, admit };
}
