import { TOKEN } from '#contract';

export interface TypedSecret {
  readonly kind: 'token' | 'link' | 'code';
  readonly secret: string;
}

/** What was given in place of a name, if it is plainly no name. A mistyped code must not be registered as one. */
export function secretIn(answer: string): TypedSecret | undefined {
  const [, parameter, secret = ''] = /#\/account\?(link|token)=([\w-]*)/.exec(answer) ?? [];
  if (parameter) return { kind: parameter === 'link' ? 'link' : 'token', secret };
  if (TOKEN.test(answer)) return { kind: 'token', secret: answer };

  const isAsPrinted = /^[A-Z\d]{4,6}(-[A-Z\d]{4,6}){2}$/.test(answer);
  const hasCodeShape = /^([a-z\d]{4,6}([ -]+[a-z\d]{4,6}){2}|[a-z\d]{14,16})$/i.test(answer);
  const isCode = isAsPrinted || (hasCodeShape && /\d.*[a-z]/i.test(answer));
  return isCode ? { kind: 'code', secret: answer } : undefined;
}
