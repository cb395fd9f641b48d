import { ConnectionError, errorMessage, isUnauthorized } from '@site-recovery/kube';

export const ExitCode = { failed: 1, interrupted: 130 } as const;

/** An error with an exit code of its own. Any other error exits 1. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly exitCode: number = ExitCode.failed,
  ) {
    super(message);
  }
}

/** The command line is wrong, so nothing was tried. It exits 1, as kubectl does. */
export class UsageError extends Failure {}

/** The error's own words, and the mend where the API server gives none. */
export function explain(error: unknown): string {
  const message = errorMessage(error);
  if (isUnauthorized(error)) {
    return 'The cluster refused your credentials, which may have expired. Log in again, or choose another --context.';
  }
  if (error instanceof ConnectionError) {
    return `${message.replace(/\.$/, '')}. Check that the cluster is up, and that --context names the right one.`;
  }
  return message;
}
