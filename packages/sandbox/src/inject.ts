import type { Estate } from './estate';
import { CLUSTER_NAMES, type Fault } from './faults';
import type { Container } from './kubelet/container';

const SIGNALS = { kill: 'SIGKILL', hang: 'SIGSTOP', resume: 'SIGCONT' } as const;

/** `component` may start with a cluster's name and a slash. */
export function findContainers({ clusters }: Estate, component: string): Container[] {
  const only = CLUSTER_NAMES.find((name) => component.startsWith(`${name}/`));
  const name = only ? component.slice(only.length + 1) : component;
  const found = (only ? [only] : CLUSTER_NAMES).flatMap((cluster) => clusters[cluster].containersNamed(name));
  if (found.length > 0) return found;
  throw new Error(
    `Nothing named "${component}" runs. Name a component label, a process such as quorum-manager, or a pod.`,
  );
}

export async function inject(estate: Estate, fault: Fault): Promise<void> {
  const { clusters, relays, hardware } = estate;
  switch (fault[0]) {
    case 'site-down':
      return clusters[fault[1]].powerOff();
    case 'site-up':
      return clusters[fault[1]].powerOn();
    case 'site-replace':
      return estate.replaceSite(fault[1]);
    case 'old-site-up': {
      const old = estate.replaced[fault[1]].at(-1);
      if (!old) throw new Error(`${fault[1]} has not been replaced. Use the fault \`site-up ${fault[1]}\`.`);
      return old.powerOn();
    }
    case 'api-down':
      return clusters[fault[1]].stopApi();
    case 'api-up':
      return clusters[fault[1]].startApi();
    case 'isolate':
      relays[fault[1]].cut();
      return;
    case 'rejoin':
      relays[fault[1]].mend();
      return;
    case 'link-down':
    case 'link-up':
      return hardware.setReplicationLink(fault[0] === 'link-up');
    case 'policies-off':
    case 'policies-on':
      clusters[fault[1]].enforcesPolicies = fault[0] === 'policies-on';
      return;
    case 'kill':
    case 'hang':
    case 'resume':
      for (const { running } of findContainers(estate, fault[1])) running?.kill(SIGNALS[fault[0]]);
  }
}
