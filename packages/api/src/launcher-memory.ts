import { z } from 'zod';
import { hostDevicesOf, type PresetSpec, type VmInstanceSpec } from './kubevirt';

const MIB = 2 ** 20;

/** In MiB, as KubeVirt 1.9 reserves them. */
const OVERHEAD = { processes: 228, perVcpu: 8, graphics: 32, tpm: 53, hostDevices: 1024 };
const GUEST_BYTES_PER_PAGE_TABLE_BYTE = 512;

const count = z.number().optional();
const topology = z.object({ sockets: count, cores: count, threads: count });
const tpmSwitch = z.object({ enabled: z.boolean().default(true) });

/** The memory that a launcher requests on top of its guest's. Rare features, such as SEV, add more. */
export function launcherOverheadBytes(
  spec: VmInstanceSpec,
  /** Its `resources.requests.memory`. KubeVirt reserves no page tables for a `memory.guest` alone. */
  requestedBytes: number,
  instancetype: PresetSpec = {},
  preference: PresetSpec = {},
): number {
  const { cpu, devices } = spec.domain;
  const { sockets = 1, cores = 1, threads = 1 } = topology.safeParse(cpu).data ?? {};
  const hasTpm = tpmSwitch.safeParse(devices.tpm).data?.enabled ?? Boolean(preference.devices?.preferredTPM);
  const { gpus = [], hostDevices = [] } = instancetype;
  const mebibytes =
    OVERHEAD.processes +
    OVERHEAD.perVcpu * (instancetype.cpu?.guest ?? sockets * cores * threads) +
    (devices.autoattachGraphicsDevice === false ? 0 : OVERHEAD.graphics) +
    (hasTpm ? OVERHEAD.tpm : 0) +
    (hostDevicesOf(spec).length + gpus.length + hostDevices.length > 0 ? OVERHEAD.hostDevices : 0);
  return mebibytes * MIB + Math.ceil(requestedBytes / GUEST_BYTES_PER_PAGE_TABLE_BYTE);
}
