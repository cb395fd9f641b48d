import { Annotations } from '@site-recovery/api';
import { expect, it } from 'vitest';
import { Redactor } from './redactor';

const MARK = 'PLANTED-9c41e7';

function redact(object: object, redactor = new Redactor()) {
  return JSON.stringify(redactor.scrubData(redactor.strip({ metadata: { name: 'kept-name' }, ...object })));
}
const annotated = (annotations: object) => ({ metadata: { name: 'kept-name', annotations } });

it.each([
  ['a Secret', { kind: 'Secret', data: { key: btoa(MARK) }, stringData: { key: MARK } }],
  ['last-applied-configuration', annotated({ 'kubectl.kubernetes.io/last-applied-configuration': MARK })],
  ['an unknown annotation of ours', annotated({ [Annotations.originalDisks]: MARK })],
  [
    'saved-spec',
    annotated({ [Annotations.savedSpec]: JSON.stringify({ runStrategy: MARK, more: { userData: MARK } }) }),
  ],
  ['a damaged saved-spec', annotated({ [Annotations.savedSpec]: MARK })],
  ['a template’s annotation', { spec: { template: { metadata: { annotations: { note: MARK } } } } }],
  [
    'cloud-init',
    { spec: { volumes: [{ cloudInitConfigDrive: { userData: MARK, networkDataBase64: btoa(MARK) } }] } },
  ],
  ['an env value', { spec: { containers: [{ env: [{ name: 'A', value: MARK }] }] } }],
  ['a command', { spec: { job: { command: ['curl', MARK], args: [MARK] } } }],
  [
    'a probe’s header',
    { spec: { readinessProbe: { httpGet: { httpHeaders: [{ name: 'X-Key', value: MARK }] } } } },
  ],
  [
    'an image’s address',
    { spec: { source: { http: { url: `https://me:${MARK}@images.example/a?sig=${MARK}` } } } },
  ],
  ['a WireGuard key in a message', { status: { message: `Line unrecognized: PrivateKey = ${MARK}` } }],
  ['a hook’s output', { status: { hooks: [{ log: [MARK] }] } }],
  [
    'a message that quotes a field',
    { spec: { userData: `#cloud-config\npassword: ${MARK}` }, status: { message: `bad: ${MARK}` } },
  ],
])('takes the secret out of %s', (_place, object) => {
  const text = redact(object);
  expect(text).not.toContain(MARK);
  expect(text).not.toContain(btoa(MARK));
  expect(text).toContain('kept-name');
});

it('keeps what diagnosis needs', () => {
  const metadata = {
    name: 'manager',
    labels: { 'app.kubernetes.io/part-of': 'site-recovery' },
    annotations: {
      [Annotations.savedSpec]: '{"runStrategy":"Always","paused":true}',
      [Annotations.requestedBy]: 'ana',
    },
  };
  const env = [
    { name: 'RELATED_IMAGE_AGENT', value: 'registry.example/agent:1' },
    { name: 'POD', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } },
  ];
  const deployment = {
    kind: 'Deployment',
    metadata,
    spec: { containers: [{ args: ['--leader-elect'], env }] },
  };
  expect(JSON.parse(redact(deployment))).toEqual(deployment);
  expect(JSON.parse(redact({ kind: 'Secret', data: { 'tls.key': 'eA==' } })).keys).toEqual(['tls.key']);
});

it.each([
  `Authorization: Bearer ${MARK}`,
  `{"msg":"login","password":"with space ${MARK}"}`,
  `{"body":"{\\"token\\":\\"${MARK}\\"}"}`,
  `shared-secret "${MARK}";`,
  `drbdsetup new-peer --shared-secret=${MARK}`,
  `eyJhbGciOiJSUzI1NiJ9.eyJzdWIiOiJ4In0.${MARK}`,
  `sha256~${MARK}${MARK}`,
  `{"msg":"#cloud-config\\nchpasswd:\\n  list: root:${MARK}"}`,
  `#cloud-config\nruncmd:\n  - echo ${MARK}`,
  `-----BEGIN EC PRIVATE KEY-----\n${MARK.replace('-', '')}\n-----END EC PRIVATE KEY-----`,
])('recognises a secret in a log by its shape: %s', (line) => {
  const scrubbed = new Redactor().scrub(`{"before":1}\n${line}\n{"after":1}\n`);
  expect(scrubbed).not.toContain('9c41e7');
  expect(scrubbed).toMatch(/^\{"before":1\}\n[^]*\n\{"after":1\}\n$/);
});

it('recognises in a log what a Secret holds, but not a name that a variable holds', () => {
  const redactor = new Redactor();
  redactor.strip({
    kind: 'Secret',
    metadata: { name: 's' },
    data: { kubeconfig: btoa(`users:\n- user:\n    token: ${MARK}`), key: btoa('a"b.c*d(e') },
  } as any);
  redactor.strip({
    metadata: { name: 'p', namespace: 'dr-production' },
    env: [{ name: 'ZONE', value: 'dr-production' }],
  } as any);
  expect(redactor.scrub(`dr-production ${MARK} a\\"b.c*d(e`)).toBe('dr-production [redacted] [redacted]');
});
