import { expect, it } from 'vitest';
import { describeRights, missingRights, rightsBeyond } from './rights';

const needed = [
  { apiGroups: [''], resources: ['pods', 'pods/log'], verbs: ['get'] },
  { apiGroups: ['apps'], resources: ['daemonsets'], verbs: ['create', 'patch'], resourceNames: ['agent'] },
];
const all = ['*'];

it.each([
  [[], 'get pods; get pods/log; create, patch daemonsets.apps'],
  [[{ apiGroups: all, resources: all, verbs: all }], ''],
  [[{ apiGroups: all, resources: all, verbs: all, resourceNames: ['agent'] }], 'get pods; get pods/log'],
  [
    [{ apiGroups: all, resources: ['*/log', 'daemonsets'], verbs: ['get', 'patch'] }],
    'get pods; create daemonsets.apps',
  ],
])('matches as RBAC does: %j', (held, lacks) => {
  expect(describeRights(rightsBeyond(held, needed))).toBe(lacks);
});

it('asks about each right where an authorizer cannot list its rules', async () => {
  const client: any = {
    request: async () => ({ status: { incomplete: true, resourceRules: [needed[1]] } }),
    create: async (_type: unknown, { spec }: any) => ({
      status: { allowed: spec.resourceAttributes.subresource === 'log' },
    }),
  };
  expect(describeRights(await missingRights(client, needed))).toBe('get pods');
});
