import type { VNode } from 'preact';
import { lazy } from '../../ui/lazy.js';
import { SignInCards } from '../cards/sign-in-cards.js';

/** It brings the CSV libraries. */
const EnrolForm = lazy(async () => (await import('./enrol-form.js')).EnrolForm);

export function EnrolTab(): VNode {
  return (
    <>
      <EnrolForm />
      <SignInCards />
    </>
  );
}
