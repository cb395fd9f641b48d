import { readFile, rm } from 'node:fs/promises';
import type { LinkTap } from '../hardware';
import type { LabMachine } from './machine';
import { RECORD_MARK } from './records';

/** Less than this is no more than ARP and pings, so finding nothing in it would prove nothing. */
const LEAST_CAPTURE_BYTES = 4096;

/** Captures the frames between the two guests, and counts in them the mark that begins each of a VM's records. */
export async function tapLink([machine]: readonly [LabMachine, LabMachine]): Promise<LinkTap> {
  const stopCapture = await machine.capture();
  return {
    async stop() {
      const files = await stopCapture();
      const frames = Buffer.concat(await Promise.all(files.map((file) => readFile(file))));
      await Promise.all(files.map((file) => rm(file)));
      if (frames.length < LEAST_CAPTURE_BYTES) throw new Error(`Only ${frames.length} bytes were captured.`);
      let marks = 0;
      for (let at = frames.indexOf(RECORD_MARK); at >= 0; at = frames.indexOf(RECORD_MARK, at + 1)) marks++;
      return marks;
    },
  };
}
