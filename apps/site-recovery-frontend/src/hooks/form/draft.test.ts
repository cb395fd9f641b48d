import { Hook } from '@site-recovery/api';
import { expect, test } from 'vitest';
import { atPoint, blankDraft, draftOf, problemsOf, specOf } from './draft';

const hook = (spec: object) =>
  Hook.spec.parse({ protectionGroupRef: { name: 'shop' }, point: 'AfterCompletion', ...spec });

test.each([
  { job: { image: 'dns' } },
  { job: { image: 'dns', command: ['sh', '-c', 'echo "a  b"\nexit 0\n'] }, suspend: true, logLines: 0 },
  { job: { image: 'dns', command: ['sh', '-c', 'echo $0'], args: ['two\nlines', ''] } },
  {
    point: 'AfterBootBatch',
    bootBatch: 2,
    runOn: ['planned', 'drill'],
    site: 'Quorum',
    namespace: 'ops',
    job: {
      image: 'dns',
      env: [
        { name: 'A', value: ' 1 ' },
        { name: 'B', valueFrom: { secretKeyRef: { name: 'dns', key: 'token' } } },
      ],
      serviceAccountName: 'dns',
      imagePullSecret: 'pull',
      runAsUser: 1001,
    },
  },
])('opening a hook and saving it changes nothing (%#)', (spec) => {
  const draft = draftOf(hook(spec));
  expect(specOf(draft)).toEqual(hook(spec));
  expect(Object.values(problemsOf(draft)).filter(Boolean)).toEqual([]);
});

test('a hook does not come to run in drills by a change of its point', () => {
  const verifying = { ...blankDraft('shop'), ...atPoint(blankDraft('shop'), 'VerifyDrill') };
  expect(verifying.runOn).toEqual(['drill']);
  expect(atPoint(verifying, 'AfterCompletion').runOn).toEqual(['planned', 'unplanned']);
});

test('what admission would refuse is named at its field', () => {
  const draft = {
    ...blankDraft(''),
    runOn: ['drill' as const],
    site: 'Source' as const,
    timeout: '2h',
    env: [{ name: 'SR_GROUP', value: '' }],
  };
  const named = Object.entries(problemsOf(draft)).flatMap(([field, problem]) => (problem ? [field] : []));
  expect(named).toEqual(['group', 'site', 'image', 'script', 'env', 'timeout']);
});
