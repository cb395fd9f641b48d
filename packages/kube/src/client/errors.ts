import { z } from 'zod';

const statusBody = z.object({ reason: z.string().optional(), message: z.string() });

/** The API server answered, and refused. `message` is its own sentence. */
export class ApiError extends Error {
  override readonly name = 'ApiError';

  constructor(
    readonly code: number,
    readonly reason: string,
    message: string,
  ) {
    super(message);
  }

  static from(code: number, body: unknown): ApiError {
    const status = statusBody.safeParse(body).data;
    const text = typeof body === 'string' ? `: ${body.trim().slice(0, 200)}` : '';
    return new ApiError(code, status?.reason ?? '', status?.message ?? `HTTP ${code}${text}`);
  }
}

/** No answer came. A write that fails this way may or may not have happened. */
export class ConnectionError extends Error {
  override readonly name = 'ConnectionError';
}

/** The connection was refused or broke, as against staying silent. */
export class BrokenConnectionError extends ConnectionError {}

/** What one of several API servers does while it restarts. Another may answer at once. */
export function isRestartError(error: unknown): boolean {
  if (error instanceof ApiError) return error.code === 429 || error.code >= 500;
  return error instanceof BrokenConnectionError;
}

function having(code: number, reason?: string): (error: unknown) => boolean {
  return (error) => error instanceof ApiError && error.code === code && (!reason || error.reason === reason);
}

export const isUnauthorized = having(401);
export const isForbidden = having(403);
export const isNotFound = having(404);
/** A precondition failed: the object has changed since it was read. */
export const isConflict = having(409, 'Conflict');
export const isAlreadyExists = having(409, 'AlreadyExists');
/** The resourceVersion has been compacted away. */
export const isGone = having(410);
export const isInvalid = having(422);

export function errorMessage(error: unknown): string {
  if (error instanceof z.ZodError) return z.prettifyError(error);
  // Node reports a failure to connect to each of a host's addresses this way, with no message of its own.
  if (error instanceof AggregateError && !error.message) return error.errors.map(errorMessage).join('; ');
  return error instanceof Error ? error.message : String(error);
}
