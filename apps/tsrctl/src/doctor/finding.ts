import { errorMessage, isForbidden } from '@site-recovery/kube';

/** Whatever does not pass has a mend. `unknown` is a check that could not be made. */
export type Finding = { check: string; subject: string; message: string } & (
  { result: 'pass'; mend?: undefined } | { result: 'warn' | 'fail' | 'unknown'; mend: string }
);

/** Makes the findings of one check about one thing. */
export function about(
  check: string,
  subject: string,
): {
  pass: (message: string) => Finding;
} & Record<'warn' | 'fail' | 'unknown', (message: string, mend: string) => Finding> {
  return {
    pass: (message) => ({ check, subject, result: 'pass', message }),
    warn: (message, mend) => ({ check, subject, result: 'warn', message, mend }),
    fail: (message, mend) => ({ check, subject, result: 'fail', message, mend }),
    unknown: (message, mend) => ({ check, subject, result: 'unknown', message, mend }),
  };
}

/** One check's failure to read stops no other. */
export async function attempt(
  check: string,
  subject: string,
  look: () => Promise<Finding[]>,
): Promise<Finding[]> {
  try {
    return await look();
  } catch (error) {
    const mend = isForbidden(error)
      ? 'Run this as an administrator.'
      : 'Mend what else is reported, and run this again.';
    return [about(check, subject).unknown(errorMessage(error), mend)];
  }
}

/** A few names, and how many more there are. */
export function some(names: string[]): string {
  return names.length > 5 ? `${names.slice(0, 5).join(', ')} and ${names.length - 5} more` : names.join(', ');
}

/** Writes a `tsrctl` command for the zone in hand. */
export type CommandLine = (...words: string[]) => string;
