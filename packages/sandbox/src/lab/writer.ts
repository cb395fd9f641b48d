import { createReadStream, existsSync } from 'node:fs';
import type { PodVolume, RunningGuest } from '../hardware';
import type { DiskAccount } from '../machine/write-ledger';
import { restAfter } from './pace';
import type { Handle } from './protocol';
import { decodeRecords } from './records';
import type { Session } from './session';

/**
 * The stand-in for a VM. Each write is one call into the guest and counts when that call returns, so the
 * count survives a power loss. `account` is called once the disks are open.
 */
export async function startWriter(
  session: Session,
  volumes: PodVolume[],
  flushes: boolean,
  account: () => DiskAccount[],
): Promise<RunningGuest> {
  const handles: Handle[] = [];
  const closeDisks = async (): Promise<void> => {
    await Promise.allSettled(handles.map((handle) => session.guest.closeDisk(handle)));
  };
  try {
    for (const volume of volumes) {
      const handle = session.newHandle();
      await session.guest.openDisk(handle, volume, flushes);
      handles.push(handle);
    }
  } catch (error) {
    await closeDisks();
    throw error;
  }

  const accounts = account();
  const stop = new AbortController();
  const isRunning = (): boolean => !stop.signal.aborted && !session.isOver;

  /** A refused write is tried again for good: a VM that should never write again must not get the chance. */
  async function write(handle: Handle, disk: DiskAccount, record: number): Promise<void> {
    while (isRunning()) {
      const startedAt = performance.now();
      try {
        await session.guest.writeRecord(handle, record);
        disk.acknowledge(record);
        return;
      } catch {
        await restAfter(startedAt);
      }
    }
  }

  async function writeRounds(): Promise<void> {
    for (let round = 0; isRunning(); round++) {
      const startedAt = performance.now();
      for (const [position, handle] of handles.entries()) {
        const disk = accounts[position];
        if (disk) await write(handle, disk, disk.firstRecord + round);
      }
      await restAfter(startedAt);
    }
  }

  const ended = writeRounds().then(closeDisks);
  return {
    stop() {
      stop.abort();
      return ended;
    },
  };
}

/** Every record anywhere in these raw disks, whatever volume or snapshot it belongs to. */
export async function scanForRecords(files: string[]): Promise<number[]> {
  const records: number[] = [];
  for (const file of files.filter((path) => existsSync(path))) {
    for await (const sectors of createReadStream(file, { highWaterMark: 4 * 2 ** 20 })) {
      for (const { record } of decodeRecords(sectors as Buffer)) records.push(record);
    }
  }
  return records;
}
