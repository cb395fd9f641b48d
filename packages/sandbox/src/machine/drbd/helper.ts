import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import type { FileSystem } from '../file-system';
import type { Timers } from '../timers';

const START_MS = 5;
const POLL_MS = 100;
const REFUSED = 1;
const PEER_FENCED = 7;

/**
 * Plays the node agent's drbd-helper.sh on a simulated machine's files, where no shell can reach them.
 * A test runs the script itself through the same cases. Undefined when `path` is no executable script.
 */
export async function runHelper(
  { files, timers }: { files: FileSystem; timers: Timers },
  path: string,
  event: string,
  resource: string,
  environment: { DRBD_MINOR?: number; DRBD_CSTATE?: string } = {},
): Promise<number | undefined> {
  const script = files.find(path);
  if (script?.type !== 'file' || !(script.mode & 0o111) || !script.text.startsWith('#!')) return undefined;
  await timers.sleep(START_MS);

  const selfTest = `${posix.dirname(path)}/self-test`;
  const question = files.read(`${selfTest}/question`);
  if (event === 'disconnected' && resource === 'site-recovery-self-test' && question) {
    files.remove(`${selfTest}/question`);
    files.write(`${selfTest}/answer`, question);
  }
  const folder = `${posix.dirname(path)}/resources/${resource}`;
  const has = (name: string): boolean => files.find(`${folder}/${name}`) !== undefined;
  const holds =
    event === 'disconnected' && environment.DRBD_CSTATE !== 'Disconnecting' && has('hold-reconnect');
  if (!holds && !['fence-peer', 'before-resync-target', 'after-resync-target'].includes(event)) return 0;
  if (files.find(folder)?.type !== 'directory')
    return event === 'fence-peer' || /^sr-.{16}$/.test(resource) ? REFUSED : 0;
  const volumeAllowed = `resync-allowed-${environment.DRBD_MINOR ?? ''}`;
  if (event === 'after-resync-target') {
    files.remove(`${folder}/${volumeAllowed}`);
    return 0;
  }

  const boot = files.read('/proc/sys/kernel/random/boot_id')?.trim() ?? '';
  const id = `${event}.${boot}.${randomUUID()}`;
  const [call, grant] = [`${folder}/calls/${id}`, `${folder}/grants/${id}`];
  const answer = (): number | undefined => {
    if (event === 'before-resync-target') return has('resync-allowed') || has(volumeAllowed) ? 0 : undefined;
    if (event === 'disconnected') return has('resync-allowed') || !has('hold-reconnect') ? 0 : undefined;
    const promotion = files.read(`${folder}/promotion`)?.trim();
    if (files.find(grant) || promotion === `${boot} granted`) return PEER_FENCED;
    return promotion === `${boot} refused` ? REFUSED : undefined;
  };

  let exitCode = answer();
  if (exitCode === undefined && files.find(`${folder}/calls`)) files.write(call, '');
  while (exitCode === undefined && files.find(call)) {
    await timers.sleep(POLL_MS);
    if (files.find(call)) exitCode = answer();
  }
  if (event === 'before-resync-target' && exitCode === 0)
    files.write(`${folder}/unflushed.${boot}.${environment.DRBD_MINOR ?? ''}.${randomUUID()}`, '');
  files.remove(call);
  files.remove(grant);
  return exitCode ?? REFUSED;
}
