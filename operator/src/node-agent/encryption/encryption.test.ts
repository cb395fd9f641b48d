import type { EncryptionMode } from '@site-recovery/api';
import { Tunnels } from '@site-recovery/drbd';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { Encryption } from './encryption';

const peer = '192.0.2.2';
const portRange = { from: 7000, to: 7999 };

/** An agent with one replica in each of these zones. The kernel does as it is told. */
function agent(modes: Record<string, EncryptionMode>, port = 7000) {
  vi.spyOn(Tunnels.prototype, 'find').mockResolvedValue({ keys: [], enforced: {} });
  vi.spyOn(Tunnels.prototype, 'keepOpen').mockResolvedValue();
  const apply = vi.spyOn(Tunnels.prototype, 'apply').mockResolvedValue({ slots: [], bypassed: [] });
  const listen = vi.fn(async () => ({ close: vi.fn() }));
  const zones = Object.entries(modes);
  const delivered = {
    policies: new Map(zones.map(([zone, mode]) => [zone, { mode, portRange, pathMtu: 1500, nodes: [] }])),
    resources: zones.map(([zoneNamespace]) => ({
      spec: { zoneNamespace, portRange, peer: { address: peer, port } },
      status: { placement: { address: '192.0.2.1', port } },
    })),
  };
  const encryption = new Encryption({
    host: { readFile: vi.fn(), writeFile: vi.fn(), listen },
    log: { info: vi.fn(), error: vi.fn() },
    nodeName: 'near',
    delivered: async () => delivered,
    wake: vi.fn(),
  } as any);
  onTestFinished(() => encryption.close());
  return { encryption, apply, listen };
}

afterEach(() => void vi.restoreAllMocks());

it('connects no replica of an encrypted zone over the clear path that another zone keeps open', async () => {
  const { encryption } = agent({ a: 'Disabled', b: 'Required' });
  await encryption.secure({ zone: 'a', peer });
  await expect(encryption.secure({ zone: 'b', peer })).rejects.toThrow('Another zone');
});

it('goes on reporting a bypass when the routes can no longer be read', async () => {
  const { encryption, apply } = agent({ a: 'Required' });
  apply.mockResolvedValue({ slots: [], bypassed: [peer] });
  await expect(encryption.secure({ zone: 'a', peer })).rejects.toThrow('another routing rule');
  apply.mockRejectedValue(new Error('ip did not finish'));
  await expect(encryption.secure({ zone: 'a', peer })).rejects.toThrow('ip did not finish');
  expect(encryption.report!.zones).toMatchObject([{ clearPeers: 1, problems: [{ reason: 'Bypassed' }] }]);
});

it.each([
  ['Preferred', 7000, 1],
  ['Disabled', 7000, 1],
  ['Preferred', 7999, 0],
  ['Required', 7000, 0],
] as const)(
  'in mode %s, with a replica on port %i, has %i listener on the range’s last port',
  async (mode, port, count) => {
    const { encryption, listen } = agent({ a: mode }, port);
    await encryption.reconcile();
    expect(listen.mock.calls).toEqual(
      Array(count).fill([{ address: '192.0.2.1', port: 7999 }, { echo: true }]),
    );
  },
);
