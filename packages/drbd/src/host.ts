/** A finished command. A non-zero exit is a result, not an exception. */
export interface CommandResult {
  exitCode: number;
  stdout: string;
  stderr: string;
}

export interface FileInfo {
  type: 'file' | 'directory' | 'block-device' | 'other';
  /** A regular file's length. Ask `blockdev --getsize64` for a device's. */
  sizeBytes: number;
  /** `major:minor` of a block device. */
  device?: string;
}

export interface Endpoint {
  address: string;
  port: number;
}

export interface ListenOptions {
  /** Sends back what it receives. */
  echo?: boolean;
}

export interface DialOptions {
  timeoutMs: number;
  /** Sends this many bytes, and waits until all have come back. */
  echoBytes?: number;
  from?: Endpoint;
}

export interface Lifetime {
  /** The program goes on if the agent's container is killed. */
  outlivesAgent?: boolean;
}

/**
 * The one seam between the node agent and its machine. Paths are as the agent's container sees them,
 * and symbolic links are followed.
 */
export interface Host {
  /** The name that DRBD matches against a resource file's `on` sections. */
  hostname(): Promise<string>;
  /** Runs a program with no shell and no input. Rejects if it cannot start or outlives its time-out. */
  run(
    program: string,
    args: readonly string[],
    options: { timeoutMs: number } & Lifetime,
  ): Promise<CommandResult>;
  /** Yields a long-running program's output line by line, and ends when it exits or `signal` aborts. */
  follow(
    program: string,
    args: readonly string[],
    signal: AbortSignal,
    options?: Lifetime,
  ): AsyncIterable<string>;

  /** Undefined when the file does not exist. */
  readFile(path: string): Promise<string | undefined>;
  /** Replaces a file atomically and durably, creating its folders. */
  writeFile(path: string, content: string, options?: { mode?: number }): Promise<void>;
  /** Writes to an existing file under /sys, which cannot be replaced. */
  writeKernelSetting(path: string, value: string): Promise<void>;
  /** Removes a file or a whole folder; a missing one is no error. */
  remove(path: string): Promise<void>;
  /** A folder's entries; none when it does not exist. */
  list(path: string): Promise<string[]>;
  stat(path: string): Promise<FileInfo | undefined>;

  /** The machine's own IP addresses. */
  addresses(): Promise<string[]>;
  /** Accepts and drops TCP connections until closed. Rejects when the port is taken. */
  listen(endpoint: Endpoint, options?: ListenOptions): Promise<{ close(): Promise<void> }>;
  /** Opens one TCP connection and closes it. Rejects with the cause when that fails. */
  dial(endpoint: Endpoint, options: DialOptions): Promise<void>;
}
