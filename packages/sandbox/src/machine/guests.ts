import type { RunningGuest } from '../hardware';
import type { BlockDevice, OpenDevice } from './block/block-device';
import type { Content } from './block/content';
import { RecordSet } from './record-set';
import type { DiskAccount, WriteLedger } from './write-ledger';

const WRITE_INTERVAL_MS = 40;
/** More guests than this take turns, or their writes would use the cores that the product is measured on. */
const WRITES_PER_INTERVAL = 25;

/** One disk of one guest. It remembers what lay beneath it, so that it can be read after a detach or the guest's end. */
class GuestDisk {
  written = 0;
  private readonly sizeBytes: number;
  private lastContent: Content | undefined;
  private atClose: RecordSet | undefined;

  constructor(private opened: OpenDevice | undefined) {
    this.sizeBytes = opened?.device.sizeBytes ?? 0;
    const content = this.locate();
    if (content) content.layoutBytes = Math.max(content.layoutBytes, this.sizeBytes);
  }

  get device(): BlockDevice | undefined {
    return this.opened?.device;
  }

  read(): RecordSet {
    const content = this.locate();
    // A resync tears a disk that no guest has open. What comes of that is read when it ends, or at the next boot.
    if (this.atClose && content?.torn) return this.atClose;
    return content?.read(this.sizeBytes) ?? new RecordSet();
  }

  locate(): Content | undefined {
    return (this.lastContent = this.opened?.device.content ?? this.lastContent);
  }

  close(): void {
    if (!this.opened) return;
    this.atClose = this.read().copy();
    this.opened.close();
    this.opened = undefined;
  }
}

/** Writes one record at a time, to each disk in turn, and never goes past one that is not acknowledged. */
class Guest {
  private turn = 0;
  private waiting = false;
  /** After an I/O error it is paused, as KubeVirt's default error policy has it, and keeps its disks open. */
  private paused = false;
  private stopping = false;
  private markEnded = (): void => undefined;
  readonly ended = new Promise<void>((resolve) => (this.markEnded = resolve));

  constructor(
    private readonly disks: GuestDisk[],
    private readonly accounts: DiskAccount[],
    /** The TPM's state, until this boot's key is in it. */
    private tpm?: { device: BlockDevice; account: DiskAccount },
  ) {}

  step(): void {
    if (this.tpm?.device.write(this.tpm.account.firstRecord) === 'written') {
      this.tpm.account.acknowledge(this.tpm.account.firstRecord);
      this.tpm = undefined;
    }
    const [disk, account] = [this.disks[this.turn], this.accounts[this.turn]];
    if (this.paused || !disk?.device || !account) return;
    const record = account.firstRecord + disk.written;
    const result = disk.device.write(record);
    this.waiting = result === 'waiting';
    this.paused = result === 'failed';
    if (result === 'written') {
      account.acknowledge(record);
      disk.locate();
      disk.written += 1;
      this.turn = (this.turn + 1) % this.disks.length;
    }
    if (this.stopping && !this.waiting) this.end();
  }

  stop(): Promise<void> {
    this.stopping = true;
    // Shutting down takes one last write, so it hangs on a frozen disk.
    this.step();
    if (!this.waiting) this.end();
    return this.ended;
  }

  end(): void {
    this.waiting = false;
    for (const disk of this.disks) disk.close();
    this.markEnded();
  }
}

/** The guests of one boot of one machine, all driven by one timer. */
export class Guests {
  private readonly running = new Set<Guest>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly ledger: WriteLedger) {}

  start(vm: string, devices: BlockDevice[], state?: BlockDevice): RunningGuest {
    const disks = openAll(devices).map((opened) => new GuestDisk(opened));
    const readers = disks.map((disk) => () => disk.read());
    const keys = state?.content?.read(state.sizeBytes) ?? new RecordSet();
    const tpm = state && { device: state, account: this.ledger.unseal(vm, keys) };
    const guest = new Guest(disks, this.ledger.boot(vm, readers), tpm);
    this.running.add(guest);
    this.timer ??= setInterval(() => this.step(), WRITE_INTERVAL_MS);
    void guest.ended.then(() => this.forget(guest));
    const found = disks[0]?.read().size ?? 0;
    const boots = state ? keys.size + 1 : 0;
    guest.step();
    return {
      stop: () => guest.stop(),
      console: () => consoleLines({ tpm: boots, found, ack: found + (disks[0]?.written ?? 0) }),
    };
  }

  endAll(): void {
    for (const guest of this.running) guest.end();
  }

  private step(): void {
    for (const guest of [...this.running].slice(0, WRITES_PER_INTERVAL)) {
      this.running.delete(guest);
      this.running.add(guest);
      guest.step();
    }
  }

  private forget(guest: Guest): void {
    this.running.delete(guest);
    if (this.running.size > 0) return;
    clearInterval(this.timer);
    this.timer = undefined;
  }
}

function consoleLines(counts: Record<string, number>): string {
  return Object.entries(counts)
    .map(([word, count]) => `${word} ${count.toString(16).padStart(8, '0')}\n`)
    .join('');
}

function openAll(devices: BlockDevice[]): OpenDevice[] {
  const opened: OpenDevice[] = [];
  try {
    for (const device of devices) opened.push(device.open('qemu-kvm'));
    return opened;
  } catch (error) {
    for (const opener of opened) opener.close();
    throw error;
  }
}
