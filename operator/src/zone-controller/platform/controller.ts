import { Outcome, type Manager } from '@site-recovery/kube';
import type { Charts } from '../charts';
import { allFinished } from '../inventory';
import type { Manifest } from '../manifest';
import { Keeper } from './keeper';
import { CONSOLE } from './objects';
import { publishConsole } from './openshift';
import { readSettings } from './settings';
import { installUnbundled } from './unbundled';

// It polls: most of its kinds exist only on OpenShift, and it may read some of them only by name.
const RECHECK_MS = 30_000;
const ROUTE_RECHECK_MS = 2000;

/** Completes the operator's own install. This is apart from the zones, so that no trouble here can hold one up. */
export function addPlatformController(manager: Manager, charts: Charts): void {
  let chart: Manifest[] | undefined;

  const controller = manager.controller({
    name: 'platform',
    kind: 'Route',
    backoff: { baseMs: 500, maxMs: RECHECK_MS },
    reconcile: async (_key, { log, signal }) => {
      // Read here, so that a bad one is logged and stops no zone.
      const settings = readSettings(process.env);
      const keeper = new Keeper({ client: manager.client, log, signal });
      if (settings.byOlm) chart ??= await charts.operator();
      const published = publishConsole(keeper, manager.namespace, settings);
      await allFinished([published, ...(chart ? [installUnbundled(keeper, chart)] : [])]);
      return Outcome.later((await published) ? RECHECK_MS : ROUTE_RECHECK_MS);
    },
  });
  controller.enqueue(`${manager.namespace}/${CONSOLE}`);
}
