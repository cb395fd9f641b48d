import { type ClusterId, ProtectionZone, resolveCluster } from '@site-recovery/api';
import { type Client, isForbidden, isNotFound, type ResourceType } from '@site-recovery/kube';
import { confirm } from './confirm';
import { connect, type Connection, type ConnectionFlags } from './connection';
import { UsageError } from './errors';
import { type Format, printData, say } from './output';

export interface GlobalFlags extends ConnectionFlags {
  namespace?: string;
  output?: Format;
  yes?: boolean;
}

/** One run of a command: its global flags, its cluster and its zone. */
export class Session {
  private connected: Connection | undefined;
  private foundZone: Promise<ProtectionZone> | undefined;

  constructor(readonly flags: GlobalFlags) {}

  get connection(): Connection {
    return (this.connected ??= connect(this.flags));
  }

  /** The cluster of --context, which for most commands is the quorum cluster. */
  get client(): Client {
    return this.connection.client;
  }

  /** The zone in -n, or every zone. A user who may not list them all gets the one in their context's namespace. */
  async zones(): Promise<ProtectionZone[]> {
    const { namespace } = this.flags;
    try {
      return await this.client.list(ProtectionZone, { namespace }).catch((error: unknown) => {
        if (namespace !== undefined || !isForbidden(error)) throw error;
        const own = this.connection.namespace;
        if (!own) throw new UsageError('You may not list the zones of every namespace. Name yours with -n.');
        return this.client.list(ProtectionZone, { namespace: own });
      });
    } catch (cause) {
      if (!isNotFound(cause)) throw cause;
      throw new Error(
        `Site Recovery’s operator is not installed at ${this.client.server}. Choose the quorum cluster with --context.`,
        { cause },
      );
    }
  }

  /** The zone in -n, or else the only one, or else the one in the context's namespace. */
  zone(): Promise<ProtectionZone> {
    return (this.foundZone ??= this.zones().then((zones) => this.choose(zones)));
  }

  /** The zone's namespace. */
  async namespace(): Promise<string> {
    return this.flags.namespace ?? (await this.zone()).metadata.namespace ?? '';
  }

  /** A site as the user wrote it: by clusterID or by name. */
  async site(idOrName: string): Promise<ClusterId> {
    const zone = await this.zone();
    const id = resolveCluster(zone, idOrName);
    if (id) return id;
    const sites = zone.spec.clusters.map(({ name, clusterID }) =>
      name === clusterID ? name : `${name} (${clusterID})`,
    );
    throw new UsageError(
      `Zone ${zone.metadata.name} has no site ${idOrName}. Its sites are ${sites.join(' and ')}.`,
    );
  }

  /** An object in the zone's namespace, which must exist. */
  async get<T>(type: ResourceType<T>, name: string): Promise<T> {
    const namespace = await this.namespace();
    const found = await this.client.get(type, { namespace, name });
    if (found) return found;
    throw new Error(
      `There is no ${type.kind} ${name} in ${namespace}. See \`kubectl get ${type.plural} -n ${namespace}\`.`,
    );
  }

  async list<T>(type: ResourceType<T>): Promise<T[]> {
    return this.client.list(type, { namespace: await this.namespace() });
  }

  /** Returns only if the user agrees, or gave --yes. */
  async confirm(question: string): Promise<void> {
    if (!this.flags.yes) await confirm(question);
  }

  /** Prints the data under -o, and the text otherwise. */
  print(data: unknown, text: string): void {
    if (this.flags.output) printData(this.flags.output, data);
    else say(text);
  }

  /** A command to suggest, which reaches the same cluster and zone as this one. */
  commandLine(namespace: string | undefined, ...words: string[]): string {
    const { kubeconfig, context } = this.flags;
    const flags = Object.entries({ '--kubeconfig': kubeconfig, '--context': context, '-n': namespace });
    const given = flags.flatMap(([flag, value]) => (value ? [flag, value] : []));
    return ['tsrctl', ...given, ...words].map(shellWord).join(' ');
  }

  private choose(zones: ProtectionZone[]): ProtectionZone {
    const [first] = zones;
    if (!first) {
      const where = this.flags.namespace ? `in ${this.flags.namespace}` : `at ${this.client.server}`;
      throw new Error(`There is no zone ${where}. See \`kubectl get protectionzones -A\`.`);
    }
    const namespaces = [...new Set(zones.map(({ metadata }) => metadata.namespace))];
    const chosen =
      namespaces.length === 1
        ? first
        : zones.find(({ metadata }) => metadata.namespace === this.connection.namespace);
    if (!chosen)
      throw new UsageError(`There are several zones. Choose one with -n: ${namespaces.join(', ')}.`);
    return chosen;
  }
}

function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
