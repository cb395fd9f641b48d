// Filtering real packets takes root, so a pod's process is given a filter of its own.
import type { Pod } from '@site-recovery/kube';
import type { PodNetwork } from './policies';

/** Node's options under which this pod's connections go unanswered where the policies forbid them now. */
export function packetFilter(network: PodNetwork, from: Pod): string[] {
  const dropped = network
    .listeners()
    .filter(({ pod, port }) => !network.allows(from, pod, port))
    .map(({ pod, port }) => `${pod.status?.podIP ?? ''}:${port}`);
  const filter = `
    import { Socket } from 'node:net';
    const { connect } = Socket.prototype;
    Socket.prototype.connect = function (...args) {
      const { host, port } = args.flat()[0];
      return ${JSON.stringify(dropped)}.includes(host + ':' + port) ? this : connect.apply(this, args);
    };`;
  return ['--import', `data:text/javascript,${encodeURIComponent(filter)}`];
}
