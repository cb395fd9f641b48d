import { CLUSTER_IDS, type ClusterId } from '@site-recovery/api';

export const CLUSTER_NAMES = ['quorum', ...CLUSTER_IDS] as const;
export type ClusterName = (typeof CLUSTER_NAMES)[number];

export type Fault =
  | [
      name: 'site-down' | 'site-up' | 'api-down' | 'api-up' | 'policies-off' | 'policies-on',
      cluster: ClusterName,
    ]
  | [name: 'isolate' | 'rejoin' | 'site-replace' | 'old-site-up', cluster: ClusterId]
  | [name: 'link-down' | 'link-up']
  | [name: 'kill' | 'hang' | 'resume', component: string];

interface Argument {
  label: string;
  choices?: readonly string[];
}

const cluster: Argument = { label: 'C', choices: CLUSTER_NAMES };
const site: Argument = { label: 'C', choices: CLUSTER_IDS };
const component: Argument = { label: 'COMPONENT' };

const FAULTS: Record<Fault[0], { argument?: Argument; effect: string }> = {
  'site-down': { argument: cluster, effect: 'cut a cluster’s power' },
  'site-up': { argument: cluster, effect: 'restore its power' },
  'site-replace': { argument: site, effect: 'cut a site’s power, and put an empty cluster in its place' },
  'old-site-up': { argument: site, effect: 'restore the power of the cluster that was replaced' },
  'api-down': { argument: cluster, effect: 'stop only its API server' },
  'api-up': { argument: cluster, effect: 'start its API server again' },
  isolate: { argument: site, effect: 'drop all traffic between the quorum cluster and a site' },
  rejoin: { argument: site, effect: 'let that traffic pass again' },
  'link-down': { effect: 'cut the replication link' },
  'link-up': { effect: 'restore it' },
  'policies-off': { argument: cluster, effect: 'make its network plugin ignore NetworkPolicy' },
  'policies-on': { argument: cluster, effect: 'make it enforce NetworkPolicy again' },
  kill: { argument: component, effect: 'SIGKILL a component; it restarts as a pod would' },
  hang: { argument: component, effect: 'freeze a component with SIGSTOP' },
  resume: { argument: component, effect: 'let it run again' },
};

export const FAULT_HELP = [
  'Faults:',
  ...Object.entries(FAULTS).map(
    ([name, { argument, effect }]) => `  ${`${name} ${argument?.label ?? ''}`.padEnd(18)}${effect}`,
  ),
  `C is ${CLUSTER_NAMES.join(', ')}. COMPONENT is a component label, a process or a pod,`,
  'in every cluster or, written as C/COMPONENT, in one.',
].join('\n');

export function parseFault(input: string[]): Fault {
  const words = input.flatMap((word) => word.trim().split(/\s+/));
  const [name = '', ...rest] = words;
  if (!Object.hasOwn(FAULTS, name)) throw new Error(`There is no fault "${name}".\n${FAULT_HELP}`);

  const { argument } = FAULTS[name as Fault[0]];
  const fits = argument
    ? rest.length === 1 && rest.every((value) => argument.choices?.includes(value) ?? true)
    : rest.length === 0;
  if (fits) return words as Fault;
  const wanted = argument?.choices ? `one of ${argument.choices.join(', ')}` : 'one component';
  throw new Error(`${name} takes ${argument ? wanted : 'no argument'}, but got "${rest.join(' ')}".`);
}
