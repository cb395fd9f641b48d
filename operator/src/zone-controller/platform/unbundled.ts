import { kindAt, POLICY_KINDS } from '../kinds';
import { identify, type Manifest } from '../manifest';
import { isOurs, type Keeper } from './keeper';
import { Secret } from './objects';

/** Older releases of OLM refuse a bundle that holds one. */
const NetworkPolicy = kindAt('networking.k8s.io/v1', 'NetworkPolicy', 'networkpolicies', true);

/** Installs what the operator's chart holds and its OLM bundle cannot: policies, and Secrets with random keys. */
export async function installUnbundled(keeper: Keeper, chart: Manifest[]): Promise<void> {
  const { client, signal } = keeper.scope;
  const names = new Set(chart.map(identify));
  for (const kind of [...POLICY_KINDS, NetworkPolicy]) {
    for (const object of chart.filter((it) => it.kind === kind.kind)) await keeper.keep(kind, object);
    const live = await client.list(kind, {
      labelSelector: 'app.kubernetes.io/part-of=site-recovery',
      signal,
    });
    const outdated = live.filter((object) => isOurs(object) && !names.has(identify(object)));
    for (const object of outdated) await keeper.drop(kind, object.metadata);
  }
  for (const secret of chart.filter(({ kind }) => kind === Secret.kind))
    await keeper.createOnce(Secret, secret);
}
