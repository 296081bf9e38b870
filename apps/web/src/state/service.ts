import { FourfoldClient } from '#client';
import { fetchNotingTime } from './server-time.js';

export const service = new FourfoldClient({ url: new URL('.', location.href).href, fetch: fetchNotingTime });
