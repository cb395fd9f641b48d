import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { requestToken } from '@site-recovery/kube';
import { keyIn, type Loops } from '../cluster/loops';
import { podField, type PodPlace } from './environment';
import type { VolumeSpec } from './types';

type Files = Record<string, Buffer>;
type Source = NonNullable<NonNullable<VolumeSpec['projected']>['sources']>[number];

/** The kubelet renews a token when this much of its life has passed. */
const RENEWAL_SHARE = 0.8;

function sourcesOf({
  projected,
  secret,
  configMap,
  downwardAPI,
  emptyDir,
}: VolumeSpec): Source[] | undefined {
  if (secret) return [{ secret: { ...secret, name: secret.secretName } }];
  if (configMap ?? downwardAPI) return [{ configMap, downwardAPI }];
  return emptyDir ? [] : projected?.sources;
}

/** A Secret's or ConfigMap's entries; undefined when it does not exist. */
export function entriesOf(loops: Loops, kind: 'Secret' | 'ConfigMap', key: string): Files | undefined {
  const decode = (data: Record<string, string> = {}, encoding: BufferEncoding): Files =>
    Object.fromEntries(Object.entries(data).map(([name, text]) => [name, Buffer.from(text, encoding)]));
  if (kind === 'Secret') {
    const secret = loops.secrets.get(key);
    return secret && decode(secret.data, 'base64');
  }
  const configMap = loops.configMaps.get(key);
  return configMap && { ...decode(configMap.data, 'utf8'), ...decode(configMap.binaryData, 'base64') };
}

/** Swaps all of a volume's files at once through a `..data` link, as the kubelet does. */
function writeAtomically(folder: string, files: Files): void {
  const version = mkdtempSync(join(folder, '..version-'));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(version, path)), { recursive: true });
    writeFileSync(join(version, path), content);
  }
  symlinkSync(basename(version), join(folder, '..next'));
  renameSync(join(folder, '..next'), join(folder, '..data'));

  const names = readdirSync(version);
  for (const entry of readdirSync(folder)) {
    if (![...names, '..data', basename(version)].includes(entry))
      rmSync(join(folder, entry), { recursive: true });
  }
  for (const name of names) {
    if (!existsSync(join(folder, name))) symlinkSync(join('..data', name), join(folder, name));
  }
}

/** One pod's Secret, ConfigMap, projected and emptyDir volumes, as folders. */
export class PodFiles {
  readonly folders = new Map<string, string>();
  private readonly sources = new Map<string, Source[]>();
  private readonly written = new Map<string, Files>();
  private readonly tokens = new Map<Source, { token: string; renewAt: number }>();

  constructor(
    private readonly loops: Loops,
    private readonly place: Omit<PodPlace, 'folders' | 'movedPorts'>,
    readonly dir: string,
  ) {
    for (const volume of place.pod.spec?.volumes ?? []) {
      const sources = sourcesOf(volume);
      if (!sources) continue;
      this.sources.set(volume.name, sources);
      this.folders.set(volume.name, join(dir, volume.name));
    }
  }

  /** Whether a Secret or ConfigMap with this key is mounted. */
  mounts(key: string): boolean {
    return [...this.sources.values()]
      .flat()
      .some(({ secret, configMap }) => keyIn(this.place.pod, (secret ?? configMap)?.name ?? '') === key);
  }

  /** How long until a token must be renewed. */
  get msUntilRenewal(): number {
    return Math.min(3600_000, ...[...this.tokens.values()].map(({ renewAt }) => renewAt - Date.now()));
  }

  /** Brings every folder up to date. Rejects while something required is missing. */
  async refresh(): Promise<void> {
    for (const [name, sources] of this.sources) {
      const files: Files = {};
      for (const source of sources) Object.assign(files, await this.read(source));
      this.loops.signal.throwIfAborted();
      const folder = join(this.dir, name);
      mkdirSync(folder, { recursive: true });
      if (sources.length === 0 || isDeepStrictEqual(files, this.written.get(name))) continue;
      writeAtomically(folder, files);
      this.written.set(name, files);
    }
  }

  remove(): void {
    rmSync(this.dir, { recursive: true, force: true });
  }

  private async read(source: Source): Promise<Files> {
    const { secret, configMap, downwardAPI, serviceAccountToken } = source;
    if (serviceAccountToken) return { [serviceAccountToken.path]: Buffer.from(await this.token(source)) };
    const { name = '', items, optional } = secret ?? configMap ?? {};
    if (!name) {
      return Object.fromEntries(
        (downwardAPI?.items ?? []).map(({ path, fieldRef }) => [
          path,
          Buffer.from(podField(this.place, fieldRef?.fieldPath ?? '')),
        ]),
      );
    }

    const kind = secret ? 'Secret' : 'ConfigMap';
    const entries = entriesOf(this.loops, kind, keyIn(this.place.pod, name));
    if (!entries && !optional) throw new Error(`${kind.toLowerCase()} "${name}" not found`);
    if (!items) return entries ?? {};
    const files: Files = {};
    for (const { key, path } of items) {
      if (entries?.[key]) files[path] = entries[key];
      else if (!optional) throw new Error(`${kind.toLowerCase()} "${name}" has no key ${key}`);
    }
    return files;
  }

  /** A token that is bound to the pod, and so ends with it. */
  private async token(source: Source): Promise<string> {
    const known = this.tokens.get(source);
    if (known && Date.now() < known.renewAt) return known.token;

    const { metadata, spec } = this.place.pod;
    const { audience, expirationSeconds = 3600 } = source.serviceAccountToken ?? {};
    const account = { namespace: metadata.namespace, name: spec?.serviceAccountName ?? 'default' };
    const boundObjectRef = { apiVersion: 'v1', kind: 'Pod', name: metadata.name, uid: metadata.uid };
    const audiences = audience ? [audience] : [];
    const token = await requestToken(this.loops.client, account, {
      audiences,
      expirationSeconds,
      boundObjectRef,
    });
    this.tokens.set(source, { token, renewAt: Date.now() + expirationSeconds * 1000 * RENEWAL_SHARE });
    return token;
  }
}
