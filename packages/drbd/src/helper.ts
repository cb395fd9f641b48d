// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- importing packages need the declaration too
/// <reference path="./shell-script.d.ts" />
import type { Drbd } from './drbd';
import script from './drbd-helper.sh';
import type { Host } from './host';
import { resourceFolder, STATE_ROOT } from './layout';

export const HELPER_PATH = `${STATE_ROOT}/drbd-helper`;
const HELPER_PARAMETER = '/sys/module/drbd/parameters/usermode_helper';
/** The module's default, and what LINBIT's module loader sets. */
const UNCLAIMED = ['/sbin/drbdadm', 'disabled'];

/** The program that the kernel runs for DRBD's events. Undefined when the module is not loaded. */
export async function configuredHelper(host: Host): Promise<string | undefined> {
  return (await host.readFile(HELPER_PARAMETER))?.replace(/\n$/, '');
}

export function mayReplaceHelper(configured: string): boolean {
  return configured === HELPER_PATH || UNCLAIMED.includes(configured);
}

/** A handler that is already running keeps its copy of the script, because the file is replaced whole. */
export async function installHelper(host: Host): Promise<void> {
  if ((await host.readFile(HELPER_PATH)) !== script)
    await host.writeFile(HELPER_PATH, script, { mode: 0o755 });
  if ((await configuredHelper(host)) !== HELPER_PATH)
    await host.writeKernelSetting(HELPER_PARAMETER, HELPER_PATH);
}

export async function readBootId(host: Host): Promise<string> {
  const id = (await host.readFile('/proc/sys/kernel/random/boot_id'))?.trim();
  if (!id) throw new Error('/proc/sys/kernel/random/boot_id cannot be read');
  return id;
}

const WAITING_EVENTS = ['fence-peer', 'before-resync-target', 'disconnected'] as const;

export interface HelperCall {
  id: string;
  /** `expired` is left over from an earlier boot. */
  event: (typeof WAITING_EVENTS)[number] | 'expired';
  /** It has been told to resume I/O, and has not yet returned. */
  granted: boolean;
}

/** What the helper lets DRBD do without asking. It holds while the agent is down. */
export interface ResyncPolicy {
  /** Any volume may become a sync target. */
  resyncAllowed: boolean;
  /** These volumes may, each until its resync ends. */
  allowedMinors: number[];
  /** Unless resyncs are allowed, a lost link stays down until its `disconnected` call is dismissed. Not on 8.4. */
  holdsReconnect: boolean;
}

export const NO_RESYNC: ResyncPolicy = { resyncAllowed: false, allowedMinors: [], holdsReconnect: false };

function filesOf({ resyncAllowed, allowedMinors, holdsReconnect }: ResyncPolicy): string[] {
  return [
    ...(holdsReconnect ? ['hold-reconnect'] : []),
    ...(resyncAllowed ? ['resync-allowed'] : []),
    ...allowedMinors.toSorted((a, b) => a - b).map((minor) => `resync-allowed-${minor}`),
  ];
}

export function isSamePolicy(a: ResyncPolicy, b: ResyncPolicy): boolean {
  return filesOf(a).join() === filesOf(b).join();
}

/** A resync whose writes may not have reached stable storage. */
export interface UnflushedResync {
  id: string;
  minor: number;
  /** It was in an earlier boot, so they may be lost. */
  expired: boolean;
}

export interface HelperFiles extends ResyncPolicy {
  calls: HelperCall[];
  unflushed: UnflushedResync[];
  /** A promotion's standing answer, which only a killed agent leaves behind. */
  promotionAnswered: boolean;
}

const SWEEP_MS = 250;

/** The agent's end of the conversation with drbd-helper.sh about one resource. */
export class HelperChannel {
  private readonly folder: string;

  constructor(
    private readonly host: Host,
    private readonly resource: string,
    private readonly bootId: string,
  ) {
    this.folder = resourceFolder(resource);
  }

  /** Must precede `up`: the helper makes no folder, and finds a resource by its minor on 8.4. */
  async open(minors: readonly number[]): Promise<void> {
    await this.host.writeFile(`${this.folder}/calls/.keep`, '');
    for (const minor of minors) await this.host.writeFile(minorPath(minor), `${this.resource}\n`);
  }

  async close(minors: readonly number[]): Promise<void> {
    for (const path of minors.map(minorPath)) {
      if ((await this.host.readFile(path))?.trim() === this.resource) await this.host.remove(path);
    }
  }

  async read(): Promise<HelperFiles> {
    // Grants first: the helper removes its call first, so a returning call is never seen as unanswered.
    const grants = await this.host.list(`${this.folder}/grants`);
    const [names, files] = await Promise.all([
      this.host.list(`${this.folder}/calls`),
      this.host.list(this.folder),
    ]);
    const calls = names.sort().flatMap((id): HelperCall[] => {
      const [name, bootId] = id.split('.');
      const event = WAITING_EVENTS.find((known) => known === name);
      if (!event) return [];
      return [{ id, event: bootId === this.bootId ? event : 'expired', granted: grants.includes(id) }];
    });
    const unflushed = files.flatMap((id) => {
      const [name, bootId, minor] = id.split('.');
      return name === 'unflushed' ? { id, minor: Number(minor), expired: bootId !== this.bootId } : [];
    });
    return {
      calls,
      unflushed,
      resyncAllowed: files.includes('resync-allowed'),
      allowedMinors: files.flatMap((name) => /^resync-allowed-(\d+)$/.exec(name)?.[1] ?? []).map(Number),
      holdsReconnect: files.includes('hold-reconnect'),
      promotionAnswered: files.includes('promotion'),
    };
  }

  /** Lets one fence-peer call resume I/O. */
  async grant(callId: string): Promise<void> {
    await this.host.writeFile(`${this.folder}/grants/${callId}`, '');
  }

  /** Ends a call without resuming I/O or starting a resync. After a `disconnected` call, DRBD reconnects. */
  async dismiss(callId: string): Promise<void> {
    await this.host.remove(`${this.folder}/grants/${callId}`);
    await this.host.remove(`${this.folder}/calls/${callId}`);
  }

  async forget({ id }: UnflushedResync): Promise<void> {
    await this.host.remove(`${this.folder}/${id}`);
  }

  /** Makes only the difference, so that it never puts back what the helper has removed since `from` was read. */
  async changePolicy(from: ResyncPolicy, to: ResyncPolicy): Promise<void> {
    const [present, wanted] = [filesOf(from), filesOf(to)];
    for (const name of wanted.filter((file) => !present.includes(file)))
      await this.host.writeFile(`${this.folder}/${name}`, '');
    for (const name of present.filter((file) => !wanted.includes(file)).reverse())
      await this.host.remove(`${this.folder}/${name}`);
  }

  /** Answers, in advance, the fence-peer calls that the kernel makes inside a promotion. */
  async duringPromotion(answer: 'granted' | 'refused', promote: () => Promise<void>): Promise<void> {
    await this.host.writeFile(`${this.folder}/promotion`, `${this.bootId} ${answer}\n`);
    try {
      await promote();
    } finally {
      await this.endPromotion();
    }
  }

  /**
   * A link cannot close while one of its handlers waits, so these are dismissed meanwhile. That waits until DRBD
   * has the order, or it could reconnect first.
   */
  async whileClosingLink(drbd: Pick<Drbd, 'freshStateOf'>, close: () => Promise<void>): Promise<void> {
    const sweep = async (): Promise<void> => {
      const waiting = (await this.read()).calls.filter(({ event }) => event !== 'fence-peer');
      const isHeld = waiting.some(({ event }) => event === 'disconnected');
      if (isHeld && (await drbd.freshStateOf(this.resource))?.connection !== 'Disconnecting') return;
      for (const { id } of waiting) await this.dismiss(id);
    };
    // If a sweep fails, the command reports the trouble by timing out.
    const timer = setInterval(() => void sweep().catch(() => undefined), SWEEP_MS);
    try {
      await close();
    } finally {
      clearInterval(timer);
    }
  }

  async endPromotion(): Promise<void> {
    await this.host.remove(`${this.folder}/promotion`);
  }
}

function minorPath(minor: number): string {
  return `${STATE_ROOT}/minors/${minor}`;
}
