import { computed, signal } from '@preact/signals';
import { me } from './accounts.js';

/** The token whose last check said that its player is suspended. */
export const suspendedToken = signal<string | null>(null);

export const isSuspended = computed(() => suspendedToken.value === me.value?.token);
