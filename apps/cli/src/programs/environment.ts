const SECRET_NAME =
  /^(FOURFOLD_|PG[A-Z]|POSTGRES)|DATABASE|TOKEN(?!IZER)|SECRET|PASSW|CREDENTIAL|(^|_)(KEY|AUTH|DSN)(_|$)/i;

/** The address of a database, or any with a password in it. */
const SECRET_VALUE = /postgres(ql)?:\/\/|:\/\/[^/\s]*:[^/\s]*@/i;

/** The user's, without what looks like a secret. */
export function environmentForPrograms(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const harmless = Object.entries(env).filter(
    ([name, value = '']) => !SECRET_NAME.test(name) && !SECRET_VALUE.test(value),
  );
  // Otherwise Python orders a set of texts anew at each start, and a deterministic agent is not.
  return { PYTHONHASHSEED: '0', ...Object.fromEntries(harmless) };
}
