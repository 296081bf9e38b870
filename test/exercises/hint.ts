/** Runs a check, and puts advice for the reader before whatever it throws. */
export async function withHint(hint, check) {
  try {
    await check();
  } catch (error) {
    const failure = new Error(`Hint: ${hint}\n\n${error.message}`);
    // Jest then shows the line of the check, and not this one.
    failure.stack = `${failure.message}\n${error.stack.match(/^ +at .*$/gm)?.join('\n') ?? ''}`;
    throw failure;
  }
}
