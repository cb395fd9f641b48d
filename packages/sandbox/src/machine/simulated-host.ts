import type {
  CommandResult,
  DialOptions,
  Endpoint,
  FileInfo,
  Host,
  ListenOptions,
} from '@site-recovery/drbd';
import { startProgram } from './commands';
import type { FileNode } from './file-system';
import type { Kernel } from './kernel';
import { LineQueue } from './line-queue';
import { EPHEMERAL_PORT } from './network';
import { settle } from './settle';
import { SystemError } from './system-error';

const RETRANSMIT_MS = 250;

/** The `Host` of a simulated machine. Every call rejects while the machine is off. */
export class SimulatedHost implements Host {
  constructor(private readonly runningKernel: () => Kernel) {}

  hostname(): Promise<string> {
    return this.call(({ chassis }) => chassis.name);
  }

  /** A time-out ends the wait. What the kernel has begun goes on, as it does when its caller is killed. */
  async run(
    program: string,
    args: readonly string[],
    options: { timeoutMs: number },
  ): Promise<CommandResult> {
    const kernel = this.runningKernel();
    let stdout = '';
    const output = { print: (line: string) => (stdout += `${line}\n`), signal: new AbortController().signal };
    const exit = await bounded(kernel, startProgram(kernel, program, args, output), {
      timeoutMs: options.timeoutMs,
      error: () => new Error(`${program} ${args.join(' ')} did not finish within ${options.timeoutMs} ms.`),
    });
    return { ...exit, stdout };
  }

  async *follow(program: string, args: readonly string[], signal: AbortSignal): AsyncIterable<string> {
    const kernel = this.runningKernel();
    const lines = new LineQueue();
    const killed = new AbortController();
    const end = (): void => lines.end();
    kernel.onPowerLoss.add(end);
    signal.addEventListener('abort', end);
    try {
      if (signal.aborted) return;
      const output = { print: (line: string) => lines.push(line), signal: killed.signal };
      startProgram(kernel, program, args, output).then(end, (error: unknown) => lines.end(error as Error));
      yield* lines;
    } finally {
      killed.abort();
      kernel.onPowerLoss.delete(end);
      signal.removeEventListener('abort', end);
    }
  }

  readFile(path: string): Promise<string | undefined> {
    return this.call(({ files }) => files.read(path));
  }

  writeFile(path: string, content: string, options?: { mode?: number }): Promise<void> {
    return this.call(({ files }) => {
      if (/^\/(sys|proc)\//.test(path)) throw new SystemError('EACCES', path);
      files.write(path, content, options?.mode);
    });
  }

  writeKernelSetting(path: string, value: string): Promise<void> {
    return this.call(({ files }) => {
      const node = files.find(path);
      if (node?.type !== 'setting' || !node.write) throw new SystemError(node ? 'EACCES' : 'ENOENT', path);
      node.write(value);
    });
  }

  remove(path: string): Promise<void> {
    return this.call(({ files }) => files.remove(path));
  }

  list(path: string): Promise<string[]> {
    return this.call(({ files }) => files.list(path));
  }

  stat(path: string): Promise<FileInfo | undefined> {
    return this.call(({ files }) => {
      const node = files.find(path);
      return node && infoOf(node);
    });
  }

  addresses(): Promise<string[]> {
    return this.call(({ chassis }) => [chassis.address]);
  }

  listen(endpoint: Endpoint, { echo = false }: ListenOptions = {}): Promise<{ close(): Promise<void> }> {
    return this.call(({ chassis, drbd, ip }) => {
      const stop = chassis.network.listen(drbd, endpoint);
      ip.echoes.set(endpoint.port, echo);
      return { close: () => settle(stop) };
    });
  }

  async dial({ address, port }: Endpoint, { timeoutMs, echoBytes, from }: DialOptions): Promise<void> {
    const kernel = this.runningKernel();
    const packet = { to: address, sport: from?.port ?? EPHEMERAL_PORT, dport: port };
    const subject = `${address}:${port}`;
    const route = kernel.ip.lookUp(packet);
    if (route && !route.device) throw new SystemError('EHOSTUNREACH', subject);
    let isWaiting = true;
    const attempt = async (): Promise<void> => {
      while (isWaiting) {
        const { station } =
          kernel.chassis.network.connect(kernel.drbd, packet, { isLarge: !!echoBytes }) ?? {};
        if (!station) {
          await kernel.timers.sleep(RETRANSMIT_MS);
          continue;
        }
        if (!station.ports.has(port) || kernel.chassis.network.rejects(port))
          throw new SystemError('ECONNREFUSED', subject);
        if (echoBytes && !station.ip.echoes.get(port)) throw new Error(`No bytes came back from ${subject}.`);
        return;
      }
    };
    const error = (): Error => new SystemError('ETIMEDOUT', subject);
    await bounded(kernel, attempt(), { timeoutMs, error }).finally(() => (isWaiting = false));
  }

  private call<T>(action: (kernel: Kernel) => T): Promise<T> {
    return settle(() => action(this.runningKernel()));
  }
}

/** Gives up on `work` at a time-out or at power loss. */
function bounded<T>(
  kernel: Kernel,
  work: Promise<T>,
  limit: { timeoutMs: number; error: () => Error },
): Promise<T> {
  return new Promise((resolve, reject) => {
    const onPowerLoss = (): void => reject(new SystemError('EHOSTDOWN', kernel.chassis.name));
    const cancel = kernel.timers.after(limit.timeoutMs, () => {
      kernel.onPowerLoss.delete(onPowerLoss);
      reject(limit.error());
    });
    kernel.onPowerLoss.add(onPowerLoss);
    void work.then(resolve, reject).finally(() => {
      cancel();
      kernel.onPowerLoss.delete(onPowerLoss);
    });
  });
}

function infoOf(node: FileNode): FileInfo {
  switch (node.type) {
    case 'file':
      return { type: 'file', sizeBytes: Buffer.byteLength(node.text) };
    case 'image':
      return { type: 'file', sizeBytes: node.store.sizeBytes };
    case 'setting':
      return { type: 'file', sizeBytes: 4096 };
    case 'device':
      return { type: 'block-device', sizeBytes: 0, device: node.device.number };
    case 'directory':
      return { type: 'directory', sizeBytes: 4096 };
    case 'link':
      return { type: 'other', sizeBytes: 0 };
  }
}
