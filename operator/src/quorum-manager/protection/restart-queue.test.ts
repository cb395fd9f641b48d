import { expect, test } from 'vitest';
import { awaitRestartTurn, forgetAdmission } from './restart-queue';

/** A zone whose VMs all run at cluster1, each with a request that is about to restart it. */
function zoneOf(count: number, { volume = 'root', spec = {}, status = {} } = {}) {
  const requests = Array.from({ length: count }, (_, index) => ({
    kind: 'ProtectionRequest',
    metadata: { uid: `${index}` },
    spec: { virtualMachineRef: { namespace: 'shop', name: `vm-${index}` }, ...spec },
    status: { activeCluster: 'cluster1', step: { state: 'AwaitingRelease' }, ...status },
  }));
  const cluster1 = {
    site: { live: true },
    vm: { metadata: {}, spec: { runStrategy: 'Always' } },
    resource: { spec: { volumes: [{ name: volume }] } },
  };
  const estate = {
    zone: { spec: {} },
    requests: { list: () => requests },
    view: () => ({ at: { cluster1 } }),
  };
  return requests.map((request): any => ({
    estate,
    request,
    ref: request.spec.virtualMachineRef,
    owner: 'us',
  }));
}

test('of 17 requests that ask at once, 4 get a turn, and each that ends lets one more through', () => {
  const runs = zoneOf(17);
  const admit = (asking: any[]) => asking.filter((run) => awaitRestartTurn(run).type === 'done');
  const first = admit(runs);
  expect(first).toHaveLength(4);

  for (const run of first) {
    run.request.status.step.state = 'HaltingVM';
    forgetAdmission(run);
  }
  expect(admit(runs.slice(4))).toHaveLength(0);
  first[0].request.status.step.state = 'Removing';
  expect(admit(runs.slice(4))).toHaveLength(1);
});

test('a VM with no disk waits for its restart time only to bring in its first', () => {
  const diskless = { volume: 'vm.anchor', spec: { restartNotBefore: '2999-01-01T00:00:00Z' } };
  expect(awaitRestartTurn(zoneOf(1, diskless)[0]).type).toBe('done');
  expect(awaitRestartTurn(zoneOf(1, { ...diskless, status: { including: {} } })[0])).toMatchObject({
    message: expect.stringContaining('held until 2999'),
  });
});
