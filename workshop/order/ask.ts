import { createInterface } from 'node:readline';
import { EXIT, UsageError } from '../../lab/errors.ts';
import { parsePrediction } from './prediction.ts';

/** A line from the terminal, or null if the learner leaves with q, Ctrl-D or Ctrl-C. */
export function ask(prompt: string): Promise<string | null> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  return new Promise((resolve) => {
    const leave = (): void => {
      console.log();
      resolve(null);
    };
    terminal.on('close', leave).on('SIGINT', () => {
      process.exitCode = EXIT.interrupted;
      terminal.close();
    });
    terminal.question(prompt, (answer) => {
      terminal.off('close', leave).close();
      resolve(/^q(uit)?$/i.test(answer.trim()) ? null : answer.trim());
    });
  });
}

/** The predicted letters: empty if the learner skips, null if they leave. */
export async function askPrediction(source: string): Promise<string | null> {
  console.log(
    'In which order do the lines print? Type their letters, and leave out any that\nnever print. Enter alone skips, q quits.',
  );
  for (;;) {
    const answer = await ask('> ');
    try {
      return answer && parsePrediction(answer, source);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      console.log(error.message);
    }
  }
}
