import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { newToken } from '#client';
import type { Account } from '../state/accounts.js';
import { useClub } from '../state/club.js';
import { dismissGuest, guestWithCode, newGuest, seat, seatGuest } from '../state/guest.js';
import { useFieldText } from '../state/typed-secrets.js';
import { CopyField } from '../ui/copy-field.js';
import { TextField } from '../ui/fields.js';

interface GuestForm {
  readonly fields: VNode;
  readonly admit: () => Promise<Account>;
}

/** Who the second of two at this screen is: a newcomer by name, or a member by code. */
export function useGuestForm(): GuestForm {
  const [name, setName] = useFieldText('name');
  const [code, setCode] = useFieldText('secret');
  const isOpen = useClub()?.registration !== 'admin';
  const registered = useRef<{ name: string; guest: Account } | undefined>(undefined);
  const latest = useRef<Account | undefined>(undefined);
  useEffect(
    () => () => {
      if (seat.value?.guest === latest.current && seat.value?.gameIds.length === 0) dismissGuest();
    },
    [],
  );

  /** A second try after a refused game registers nobody twice. */
  async function register(): Promise<Account> {
    if (registered.current?.name !== name || registered.current.guest.token !== seat.value?.guest.token)
      registered.current = { name, guest: await newGuest(name) };
    return registered.current.guest;
  }

  async function admit(): Promise<Account> {
    latest.current = code ? await guestWithCode(code, newToken()) : await register();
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
