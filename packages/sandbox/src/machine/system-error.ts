const REASONS = {
  EACCES: 'Permission denied',
  EADDRINUSE: 'Address already in use',
  EADDRNOTAVAIL: 'Cannot assign requested address',
  EBUSY: 'Device or resource busy',
  ECONNREFUSED: 'Connection refused',
  EHOSTDOWN: 'Host is down',
  EHOSTUNREACH: 'No route to host',
  EINVAL: 'Invalid argument',
  EISDIR: 'Is a directory',
  EMEDIUMTYPE: 'Wrong medium type',
  ENODATA: 'No data available',
  ENOENT: 'No such file or directory',
  ENOSPC: 'No space left on device',
  ENOTBLK: 'Block device required',
  ENOTDIR: 'Not a directory',
  ENOTRECOVERABLE: 'State not recoverable',
  ETIMEDOUT: 'Connection timed out',
} as const;

/** A failed system call of a simulated machine. Like Node's own, it carries a `code`. */
export class SystemError extends Error {
  /** The text of strerror(3), which programs print. */
  readonly reason: string;

  constructor(
    readonly code: keyof typeof REASONS,
    subject: string,
  ) {
    super(`${code}: ${REASONS[code]}: ${subject}`);
    this.reason = REASONS[code];
  }
}
