import { expect, it } from 'vitest';
import { objectMeta } from './kind';

it('reads the null creationTimestamp that Kubernetes 1.30 shows a webhook', () => {
  expect(objectMeta.parse({ name: 'shop', creationTimestamp: null })).toEqual({ name: 'shop' });
});
