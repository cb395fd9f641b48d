import { join } from 'node:path';
import type { Pod } from '@site-recovery/kube';
import { NotStartable, type ContainerSpec } from './types';

export interface PodPlace {
  pod: Pod;
  podIp: string;
  hostIp: string;
  /** The folder of each volume that the kubelet fills, by the volume's name. */
  folders: Map<string, string>;
  /** Declared ports that another program on this computer holds, and the ports used in their place. */
  movedPorts: Map<number, number>;
}

export type KeyReader = (kind: 'Secret' | 'ConfigMap', name: string, key: string) => string | undefined;

/** Kubernetes' `$(VAR)`: an unknown name stays as written, and `$$` is a literal `$`. */
function expand(text: string, env: Record<string, string>): string {
  return text.replace(/\$\$|\$\(([^)]*)\)/g, (match, name?: string) => {
    if (name === undefined) return '$';
    return Object.hasOwn(env, name) ? (env[name] ?? '') : match;
  });
}

/** The downward API. */
export function podField(
  { pod, podIp, hostIp }: Omit<PodPlace, 'folders' | 'movedPorts'>,
  path: string,
): string {
  const [, map, key = ''] = /^metadata\.(labels|annotations)\['(.*)'\]$/.exec(path) ?? [];
  if (map) return (map === 'labels' ? pod.metadata.labels : pod.metadata.annotations)?.[key] ?? '';
  const fields: Record<string, string | undefined> = {
    'metadata.name': pod.metadata.name,
    'metadata.namespace': pod.metadata.namespace,
    'metadata.uid': pod.metadata.uid,
    'spec.nodeName': pod.spec?.nodeName,
    'spec.serviceAccountName': pod.spec?.serviceAccountName,
    'status.podIP': podIp,
    'status.hostIP': hostIp,
  };
  return fields[path] ?? unsupported(`the field ${path}`);
}

function unsupported(what: string): never {
  throw new NotStartable('CreateContainerConfigError', `The sandbox’s kubelet does not support ${what}.`);
}

function valueOf(
  { name, valueFrom }: NonNullable<ContainerSpec['env']>[number],
  place: PodPlace,
  readKey: KeyReader,
): string | undefined {
  if (valueFrom?.fieldRef) return podField(place, valueFrom.fieldRef.fieldPath);
  const ref = valueFrom?.secretKeyRef ?? valueFrom?.configMapKeyRef ?? unsupported(`the source of ${name}`);
  const kind = valueFrom?.secretKeyRef ? 'Secret' : 'ConfigMap';
  const value = readKey(kind, ref.name ?? '', ref.key);
  if (value !== undefined || ref.optional) return value;
  throw new NotStartable(
    'CreateContainerConfigError',
    `couldn't find key ${ref.key} in ${kind} ${ref.name ?? ''}`,
  );
}

/** With no mount namespace, a path under a mount is pointed at the folder that stands in for it. */
function relocate(text: string, container: ContainerSpec, { folders }: PodPlace): string {
  const start = text.startsWith('/') ? 0 : text.indexOf('=/') + 1;
  const path = text.slice(start);
  const [mount] = (container.volumeMounts ?? [])
    .filter(({ mountPath }) => path === mountPath || path.startsWith(join(mountPath, '/')))
    .sort((a, b) => b.mountPath.length - a.mountPath.length);
  const folder = mount && folders.get(mount.name);
  if (!folder) return text;
  return text.slice(0, start) + join(folder, mount.subPath ?? '', path.slice(mount.mountPath.length));
}

/** A moved port is rewritten where an argument ends in it; one left to its default gets `--<name>-port`. */
function movePorts(argv: string[], container: ContainerSpec, { movedPorts }: PodPlace): string[] {
  const trailingPort = /(?<=[=:])\d+$/;
  const defaulted = (container.ports ?? []).flatMap(({ name, containerPort }) => {
    const moved = movedPorts.get(containerPort);
    const given = argv.some((arg) => trailingPort.exec(arg)?.[0] === String(containerPort));
    return moved && name && !given ? [`--${name}-port=${moved}`] : [];
  });
  const rewrite = (port: string): string => String(movedPorts.get(Number(port)) ?? port);
  return [...argv.map((arg) => arg.replace(trailingPort, rewrite)), ...defaulted];
}

/** A container's command line, program first, and its environment on top of `base`. */
export function resolveContainer(
  container: ContainerSpec,
  place: PodPlace,
  base: Record<string, string>,
  readKey: KeyReader,
): { argv: string[]; env: Record<string, string> } {
  if (container.envFrom?.length) unsupported('envFrom');

  const env = { ...base };
  for (const variable of container.env ?? []) {
    const value = variable.valueFrom ? valueOf(variable, place, readKey) : expand(variable.value ?? '', env);
    if (value !== undefined) env[variable.name] = value;
  }
  const argv = [...(container.command ?? []), ...(container.args ?? [])].map((arg) =>
    relocate(expand(arg, env), container, place),
  );
  return {
    argv: movePorts(argv, container, place),
    env: Object.fromEntries(
      Object.entries(env).map(([name, value]) => [name, relocate(value, container, place)]),
    ),
  };
}
