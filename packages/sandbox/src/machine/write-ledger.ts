import type { KeyReport, WriteReport } from '../hardware';
import { RecordSet } from './record-set';

/** Each disk of each boot counts in a span of its own, so no record can stand in for another. */
const RECORDS_PER_SPAN = 2 ** 30;

/** One disk of one boot. */
export interface DiskAccount {
  /** The guest numbers its records on this disk upwards from here. Always a safe integer. */
  readonly firstRecord: number;
  /** Call when the device has told the guest that this record is written. */
  acknowledge(record: number): void;
}

/** Reads the records that a disk holds now. A disk that is gone or torn holds none. */
type DiskReader = () => RecordSet | Promise<RecordSet>;

interface VmAccount {
  /** By the disk's position in the VM. */
  acknowledged: RecordSet[];
  newestDisks: readonly DiskReader[];
  boots: number;
  newestWritingBoot: number;
  /** Pairs of boots that were seen writing at once. */
  overlaps: Set<string>;
}

/**
 * Counts what guests were promised and what their disks hold. It knows nothing of how the disks work, and
 * uses no clock: two boots wrote at once if the older is acknowledged a write after the newer was.
 */
export class WriteLedger {
  private readonly vms = new Map<string, VmAccount>();
  private readonly tpms = new Map<string, { sealed: RecordSet; missing: number }>();
  private spans = 0;

  /** Records that `vm` starts on these disks, and returns an account for each. */
  boot(vm: string, disks: readonly DiskReader[]): DiskAccount[] {
    const account = this.accountOf(vm);
    const boot = ++account.boots;
    account.newestDisks = disks;

    return disks.map((_, position) => {
      const acknowledged = (account.acknowledged[position] ??= new RecordSet());
      return {
        firstRecord: this.spans++ * RECORDS_PER_SPAN,
        acknowledge: (record) => {
          acknowledged.add(record);
          if (boot < account.newestWritingBoot) account.overlaps.add(`${boot}/${account.newestWritingBoot}`);
          else account.newestWritingBoot = boot;
        },
      };
    });
  }

  /** Records the keys that a booting guest has `found` in its TPM. It seals the account's first record next. */
  unseal(vm: string, found: RecordSet): DiskAccount {
    const sealed = this.tpms.get(vm)?.sealed ?? new RecordSet();
    this.tpms.set(vm, { sealed, missing: sealed.without(found).size });
    return { firstRecord: this.spans++ * RECORDS_PER_SPAN, acknowledge: (key) => sealed.add(key) };
  }

  keys(vm: string): KeyReport | undefined {
    const tpm = this.tpms.get(vm);
    return tpm && { sealed: tpm.sealed.size, missing: tpm.missing };
  }

  acknowledged(vm: string): number {
    return total(this.vms.get(vm)?.acknowledged ?? []);
  }

  /** Undefined when `vm` never booted. */
  async report(vm: string): Promise<WriteReport | undefined> {
    const account = this.vms.get(vm);
    if (!account) return undefined;

    // Copied first: a write acknowledged while the disks are being read is not a lost one.
    const promised = account.acknowledged.map((records) => records.copy());
    const held = await Promise.all(account.newestDisks.map(async (read) => read()));
    const missing = promised.map((records, position) => records.without(held[position] ?? new RecordSet()));
    return { acknowledged: total(promised), lost: total(missing), dualWriters: account.overlaps.size };
  }

  private accountOf(vm: string): VmAccount {
    let account = this.vms.get(vm);
    if (!account) {
      account = { acknowledged: [], newestDisks: [], boots: 0, newestWritingBoot: 0, overlaps: new Set() };
      this.vms.set(vm, account);
    }
    return account;
  }
}

function total(sets: RecordSet[]): number {
  return sets.reduce((sum, set) => sum + set.size, 0);
}
