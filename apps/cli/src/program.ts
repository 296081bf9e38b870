import { Command, CommanderError } from 'commander';
import { Failure } from './failure.js';
import { serve } from './serve.js';

const EXIT = { done: 0, refused: 1, wrongUsage: 2 };

/** Runs the `fourfold` command, and resolves with its exit code. */
export async function run(args: readonly string[]): Promise<number> {
  const program = new Command('fourfold')
    .description('Connect Four as an event-sourced service.')
    .exitOverride();

  program
    .command('serve')
    .description('Run the service until Ctrl-C.')
    .addHelpText(
      'after',
      '\nSettings are environment variables: PORT, HOST, DATABASE_URL, FOURFOLD_DATA_DIR and others.',
    )
    .action(serve);

  try {
    await program.parseAsync(args, { from: 'user' });
    return EXIT.done;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.wrongUsage;
    if (!(error instanceof Failure)) throw error;
    console.error(error.message);
    return EXIT.refused;
  }
}
