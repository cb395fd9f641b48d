import { createInterface } from 'node:readline/promises';
import { ExitCode, Failure } from './errors';
import { inert } from './output';

/** Asks before something disruptive. With no terminal to ask on, only `--yes` will do. */
export async function confirm(question: string): Promise<void> {
  if (!process.stdin.isTTY)
    throw new Failure('Nothing was changed. There is no terminal to confirm on; add --yes.');
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await new Promise<string | undefined>((resolve) => {
    // Ctrl-C and Ctrl-D close the prompt, and leave the question unanswered.
    const unanswered = (): void => resolve(undefined);
    prompt.once('close', unanswered);
    prompt.question(`${inert(question)} Type yes to go on: `).then(resolve, unanswered);
  });
  prompt.close();
  if (answer === undefined) {
    process.stderr.write('\n');
    throw new Failure('Nothing was changed.', ExitCode.interrupted);
  }
  if (answer.trim() !== 'yes') throw new Failure('Nothing was changed.');
}
