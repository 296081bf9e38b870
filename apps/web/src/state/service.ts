import { FourfoldClient } from '#client';

export const service = new FourfoldClient({ url: new URL('.', location.href).href });
