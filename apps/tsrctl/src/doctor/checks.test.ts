import { API_VERSION, DEFAULT_STORAGE, TestFailover } from '@site-recovery/api';
import { expect, it } from 'vitest';
import { checkCertificate, checkCredential } from './access';
import { checkNodes, checkVersion, checkWorkloads } from './platform';
import { checkSectors } from './sectors';
import { checkOperation, checkRequest } from './work';

const now = Date.parse('2030-06-01T00:00:00Z');
const ago = (minutes: number) => new Date(now - minutes * 60_000).toISOString();
const tsrctl = (...words: string[]) => `tsrctl ${words.join(' ')}`;
const found = (result: string, mend: string) => ({ result, mend: expect.stringContaining(mend) });

it.each([
  [{ state: 'Expired' }, true, found('fail', 'zone-credential rotate cluster1')],
  [{ state: 'Unreachable' }, false, found('fail', '--unplanned')],
  [{ state: 'Unreachable' }, true, found('unknown', '--site-context')],
  [{ state: 'Working', expires: ago(-60) }, true, found('warn', 'a token that lasts')],
  [{ state: 'Working', expires: 'unknown' }, true, found('warn', 'a token that lasts')],
  [{ state: 'Working', expires: 'never', verifiesServer: false }, true, found('warn', 'Store one that does')],
  [{ state: 'Working', expires: 'never' }, true, { result: 'pass' }],
])('judges a credential: %j', (inspection, reachable, expected) => {
  const site: any = {
    cluster: { name: 'east', clusterID: 'cluster1' },
    inspection: { verifiesServer: true, ...inspection },
  };
  const zone: any = { status: { clusters: [{ clusterID: 'cluster1', reachable }] } };
  expect(checkCredential(site, zone, tsrctl, now)).toMatchObject(expected);
});

it('fails a webhook Secret that holds no certificate', () => {
  const secret = { metadata: { name: 's' }, data: { 'tls.crt': btoa('words') } };
  expect(checkCertificate(secret, 'dr', now)).toMatchObject(
    found('fail', 'delete secret webhook-server-cert'),
  );
});

it('fails an old Kubernetes, and a component that is missing or down', () => {
  expect(['v1.29.9+abc', 'v1.30.0'].map((version) => checkVersion('c', version).result)).toEqual([
    'fail',
    'pass',
  ]);
  const deployments: any = [0, 1].map((ready) => ({
    metadata: { name: `d${ready}` },
    spec: { replicas: 2 },
    status: { readyReplicas: ready },
  }));
  expect(
    checkWorkloads({
      cluster: 'c',
      namespace: 'n',
      deployments,
      daemonSets: [],
      expected: ['agent'],
      howToInstall: 'Install it.',
    }),
  ).toMatchObject([
    found('fail', 'Install it.'),
    found('fail', 'describe pods'),
    found('warn', 'describe pods'),
  ]);
});

it('says what each node lacks, and fails a site with none to use', () => {
  const node = (reason: string, pools: object[] = []): any => ({
    metadata: { name: reason },
    status: {
      pools,
      conditions: [{ type: 'Ready', status: reason === 'Ready' ? 'True' : 'False', reason, message: '' }],
    },
  });
  const pool = { ...DEFAULT_STORAGE, sizeBytes: 100, usedBytes: 96 };
  expect(
    checkNodes(
      'east',
      [node('ModuleTooOld'), node('NoThinPool'), node('Ready', [{ ...pool, thinPool: 'other' }])],
      DEFAULT_STORAGE,
    ),
  ).toMatchObject([
    found('fail', 'Give a worker'),
    found('warn', 'DRBD 9'),
    found('warn', 'site-recovery/thinpool'),
    found('warn', 'site-recovery/thinpool'),
  ]);
  expect(checkNodes('east', [node('Ready', [pool])], DEFAULT_STORAGE)).toMatchObject([
    { result: 'pass' },
    found('fail', 'lvextend'),
  ]);
});

it.each([
  [{}, undefined, [found('fail', 'quorum manager')]],
  [{}, { phase: 'Failed' }, [found('fail', 'unprotect shop/db')]],
  [{}, { phase: 'Validating' }, [found('warn', 'give up')]],
  [{}, { phase: 'Validating', step: { state: 'AwaitingRestart' } }, []],
  [{}, { phase: 'CreatingDRBD', step: { deadline: ago(5) } }, [found('fail', 'quorum manager')]],
  [{}, { phase: 'Syncing' }, []],
  [{ deletionTimestamp: ago(20) }, { phase: 'Protected' }, [found('warn', '--abandon-site')]],
  [{ creationTimestamp: ago(1) }, undefined, []],
])('tells a stuck request from a slow one: %j %j', (metadata, status, expected) => {
  const request: any = {
    metadata: { creationTimestamp: ago(60), ...metadata },
    spec: { virtualMachineRef: { namespace: 'shop', name: 'db' } },
    status,
  };
  expect(checkRequest(request, tsrctl, now)).toMatchObject(expected);
});

it.each([
  [{ phase: 'Queued' }, [found('warn', 'abort testfailover/d')]],
  [{ phase: 'Verifying', step: { state: 'Verifying', deadline: ago(-5) } }, []],
  [
    { phase: 'Verifying', step: { state: 'Verifying', deadline: ago(5) }, committedAt: ago(9) },
    [found('fail', 'point of no return')],
  ],
  [{ phase: 'CleaningUp', completedAt: ago(20) }, [found('warn', 'finishes by itself')]],
  [{ phase: 'Succeeded', completedAt: ago(20) }, []],
  [{ phase: 'Succeeded', completedAt: ago(3000) }, [found('warn', 'drill shop --clean-up')]],
  [{ phase: 'Cleaned', completedAt: ago(3000) }, []],
])('tells a stuck drill from a slow one: %j', (status, expected) => {
  const operation = {
    apiVersion: API_VERSION,
    kind: 'TestFailover',
    metadata: { name: 'd', creationTimestamp: ago(60) },
    spec: { protectionGroupRef: { name: 'shop' } },
    status,
  };
  expect(checkOperation({ type: TestFailover as any, operation }, tsrctl, now)).toMatchObject(expected);
});

it('names a VM of release 0.2.0 whose two copies differ in sector size', () => {
  const site = (name: string, sectorBytes: number): any => ({
    name,
    storage: DEFAULT_STORAGE,
    nodes: [],
    resources: [
      {
        metadata: { namespace: 'apps', name: 'db' },
        spec: { resourceName: 'sr-1', state: 'Up', volumes: [{ number: 0 }] },
        status: { replica: { volumes: [{ number: 0, sectorBytes }] } },
      },
    ],
  });
  expect(checkSectors('dr', site('east', 512), site('west', 512))).toEqual([]);
  expect(checkSectors('dr', site('east', 512), site('west', 4096))).toMatchObject([
    { ...found('fail', 'Re-seed'), message: expect.stringContaining('apps/db') },
  ]);
});
