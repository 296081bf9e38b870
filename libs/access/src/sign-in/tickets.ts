import { Inject, Injectable } from '@nestjs/common';
import { EncryptJWT, jwtDecrypt } from 'jose';
import { hash } from 'node:crypto';
import { ACCESS_SETTINGS, type AccessSettings } from '../access-settings.js';
import { requireProvider, SignInFailed } from './refusals.js';

/** A ticket carries an identity from a first sign-in to the choice of a player. Nothing is stored until then, and any node can read it. */
@Injectable()
export class Tickets {
  constructor(@Inject(ACCESS_SETTINGS) private readonly settings: AccessSettings) {}

  issue(identity: string): Promise<string> {
    return new EncryptJWT({ identity })
      .setProtectedHeader({ alg: 'dir', enc: 'A256GCM' })
      .setExpirationTime('10 minutes')
      .encrypt(this.key());
  }

  async read(ticket: string): Promise<string> {
    const { payload } = await jwtDecrypt<{ identity: string }>(ticket, this.key()).catch(() => {
      throw new SignInFailed('That sign-in is over ten minutes old, or was not made here.');
    });
    return payload.identity;
  }

  /** Every node has the client's secret, and only the provider has it besides. */
  private key(): Uint8Array {
    return hash('sha256', `fourfold ticket ${requireProvider(this.settings).clientSecret}`, 'buffer');
  }
}
