// What a network plugin that enforces NetworkPolicy lets through, by the API's own rules. TCP only.
import {
  matchesLabelSelector,
  Namespace,
  NetworkPolicy,
  type Informer,
  type LabelSelector,
  type Pod,
} from '@site-recovery/kube';
import { isFinished, type Loops } from '../cluster/loops';

/** Undefined stands for an address outside the pod network, such as the API server's. */
export type Peer = Pod | undefined;

interface Rule {
  peers?: { podSelector?: LabelSelector; namespaceSelector?: LabelSelector; ipBlock?: unknown }[];
  ports?: { protocol?: string; port?: string | number; endPort?: number }[];
}

export interface Listening {
  pod: Pod;
  port: number;
}

const portsOf = (pod: Peer): { name?: string; containerPort: number }[] =>
  pod?.spec?.containers.flatMap(({ ports }) => ports ?? []) ?? [];

/** An `ipBlock` matches nothing here. */
export function allowsConnection(
  { policies, namespaces }: { policies: NetworkPolicy[]; namespaces: Namespace[] },
  from: Peer,
  to: Peer,
  port: number,
): boolean {
  const matches = ({ peers, ports }: Rule, home: string | undefined, other: Peer): boolean => {
    const isPort = ports?.some(
      ({ protocol = 'TCP', port: wanted, endPort }) =>
        protocol === 'TCP' &&
        (typeof wanted === 'string'
          ? portsOf(to).some(({ name, containerPort }) => name === wanted && containerPort === port)
          : port >= (wanted ?? port) && port <= (endPort ?? wanted ?? port)),
    );
    const isPeer = peers?.some(({ podSelector, namespaceSelector, ipBlock }) => {
      if (!other || other.spec?.hostNetwork || ipBlock) return false;
      const { namespace, labels } = other.metadata;
      const theirs = namespaces.find(({ metadata }) => metadata.name === namespace)?.metadata.labels;
      const isThere = namespaceSelector
        ? matchesLabelSelector(namespaceSelector, theirs)
        : namespace === home;
      return isThere && matchesLabelSelector(podSelector ?? {}, labels);
    });
    return (!ports?.length || isPort === true) && (!peers?.length || isPeer === true);
  };
  const lets = (pod: Peer, direction: 'Ingress' | 'Egress', other: Peer): boolean => {
    if (!pod || pod.spec?.hostNetwork) return true;
    const { namespace, labels } = pod.metadata;
    const selecting = policies.filter(
      ({ metadata, spec }) =>
        metadata.namespace === namespace &&
        spec?.policyTypes?.includes(direction) &&
        matchesLabelSelector(spec.podSelector ?? {}, labels),
    );
    const rules = selecting.flatMap(
      ({ spec }) => (direction === 'Ingress' ? spec?.ingress : spec?.egress) ?? [],
    );
    return (
      selecting.length === 0 ||
      (rules as (Rule & { from?: Rule['peers']; to?: Rule['peers'] })[]).some((rule) =>
        matches({ peers: rule.from ?? rule.to, ports: rule.ports }, namespace, other),
      )
    );
  };
  return lets(from, 'Egress', to) && lets(to, 'Ingress', from);
}

/** One cluster's network plugin. One that does not enforce accepts every NetworkPolicy, and ignores it. */
export class PodNetwork {
  readonly policies: Informer<NetworkPolicy>;
  readonly namespaces: Informer<Namespace>;

  constructor(
    private readonly loops: Loops,
    private readonly isEnforcing: () => boolean,
  ) {
    this.policies = loops.informer(NetworkPolicy);
    this.namespaces = loops.informer(Namespace);
  }

  /** The pods that have an address of their own. */
  pods(): Pod[] {
    return this.loops.pods
      .list()
      .filter((pod) => pod.status?.podIP && !pod.spec?.hostNetwork && !isFinished(pod));
  }

  /** Every port that they declare. */
  listeners(): Listening[] {
    return this.pods().flatMap((pod) => portsOf(pod).map(({ containerPort: port }) => ({ pod, port })));
  }

  allows(from: Peer, to: Peer, port: number): boolean {
    const cluster = { policies: this.policies.list(), namespaces: this.namespaces.list() };
    return !this.isEnforcing() || allowsConnection(cluster, from, to, port);
  }
}
