import { Annotations, Labels } from '@site-recovery/api';
import { expect, test } from 'vitest';
import { needsHold } from './eviction-hold';

const IF_POSSIBLE = 'LiveMigrateIfPossible';

/** A protected VM whose instance has LiveMigrateIfPossible. `replaced` is what release 0.2.0 noted of its own. */
function viewOf({
  own = IF_POSSIBLE as any,
  replaced = undefined as any,
  settings = [] as object[],
  accessMode = 'ReadWriteOnce',
}): any {
  const annotations = {
    [Annotations.originalDisks]: JSON.stringify({ volumes: {}, evictionStrategy: replaced }),
  };
  const site = {
    client: { list: async () => settings },
    claims: { get: () => ({ spec: { accessModes: [accessMode] } }) },
  };
  const cluster1 = {
    site,
    vm: {
      metadata: { labels: { [Labels.resource]: 'sr-1' }, annotations },
      spec: { template: { spec: { evictionStrategy: own } } },
    },
    instance: { spec: { evictionStrategy: IF_POSSIBLE } },
    resource: { spec: { volumes: [{ name: 'root', backingClaimName: 'root' }] } },
  };
  return { ref: { namespace: 'shop' }, request: { status: { resourceName: 'sr-1' } }, at: { cluster1 } };
}

const defaulting = (evictionStrategy?: string) => [{ spec: { configuration: { evictionStrategy } } }];

test.each([
  [{}, false],
  [{ accessMode: 'ReadWriteMany' }, true],
  [{ replaced: 'LiveMigrate', settings: defaulting() }, true],
  [{ replaced: 'LiveMigrate', own: 'None' }, false],
  [{ replaced: null, settings: defaulting() }, false],
  [{ replaced: null, settings: defaulting('LiveMigrate') }, true],
  [{ replaced: null, settings: defaulting('External') }, true],
  [{ replaced: null, settings: defaulting(IF_POSSIBLE) }, false],
  [{ replaced: null, settings: defaulting(IF_POSSIBLE), accessMode: 'ReadWriteMany' }, true],
  [{ replaced: null, settings: [] }, true],
])('an instance of a VM with %j is held: %s', async (facts, held) => {
  expect(await needsHold(viewOf(facts), 'cluster1')).toBe(held);
});
