// OVN-Kubernetes can give a namespace a pod network of its own. We copy the namespace's label, but not the network.
import type { NetworkAttachmentDefinition } from '@site-recovery/api';
import { z } from 'zod';
import type { Site } from '../estate/site';

/** In a namespace with this label, no pod starts until its primary network exists. */
export const PRIMARY_NETWORK_LABEL = 'k8s.ovn.org/primary-user-defined-network';

const primaryConfig = z.object({ type: z.literal('ovn-k8s-cni-overlay'), role: z.literal('primary') });

/** The namespace whose primary network this is, if it is one. Every kind of user-defined network makes one. */
export function primaryNetworkIndex({ metadata, spec }: NetworkAttachmentDefinition): string | undefined {
  try {
    return primaryConfig.safeParse(JSON.parse(spec?.config ?? '')).success ? metadata.namespace : undefined;
  } catch {
    return undefined;
  }
}

export function hasPrimaryNetwork(site: Site, namespace: string): boolean {
  return site.networks.byIndex('primaryIn', namespace).length > 0;
}

/** Whether a VM that is moved to the site `to` would have no pod network there, or another than its own. */
export function lacksPrimaryNetwork(from: Site, to: Site, namespace: string): boolean {
  const isNeeded =
    hasPrimaryNetwork(from, namespace) ||
    [from, to].some((site) => site.primaryNetworkNamespaces.get(namespace));
  return isNeeded && !hasPrimaryNetwork(to, namespace);
}

export function describeMissingPrimaryNetwork(namespace: string, siteName: string): string {
  return `the namespace ${namespace} has no primary user-defined network at ${siteName}; create that namespace there with the label ${PRIMARY_NETWORK_LABEL}, and its UserDefinedNetwork or ClusterUserDefinedNetwork`;
}
