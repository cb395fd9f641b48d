import type { Client } from '@site-recovery/kube';
import type { ApiServer } from '../control-plane/api-server';
import type { Workplace } from '../control-plane/etcd';

/** The cluster at which the real programs run. */
export interface Site {
  name: string;
  place: Workplace;
  api: ApiServer;
  client: Client;
  /** A loopback address for KubeVirt's programs alone. */
  host: string;
  createAll: (objects: object[]) => Promise<unknown>;
}

/** Nothing renews the programs' tokens. */
export const TOKEN_SECONDS = 365 * 86_400;
