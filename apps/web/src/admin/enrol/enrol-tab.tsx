import type { VNode } from 'preact';
import { useRead } from '../../state/use-read.js';
import { Failure, Loading } from '../../ui/states.js';
import { SignInCards } from '../cards/sign-in-cards.js';

/** The form is loaded when it is first shown, since it brings the CSV libraries. */
export function EnrolTab(): VNode {
  const { value: form, error } = useRead(['enrol-form'], () => import('./enrol-form.js'), { isFinal: true });
  return (
    <>
      <Failure error={error} retry={() => location.reload()} />
      {form ? <form.EnrolForm /> : error === undefined && <Loading />}
      <SignInCards />
    </>
  );
}
