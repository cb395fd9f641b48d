import { generateKeyPairSync } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Lease, Namespace, requestToken } from '@site-recovery/kube';
import { registerCsiDriver } from '../cluster/real-nodes';
import { Daemon } from '../control-plane/daemon';
import { renderKubeconfig } from '../control-plane/kubeconfig';
import { CDI_CLONER_IMAGE, CDI_IMPORTER_IMAGE } from '../kubelet/images';
import { DEFAULT_STORAGE_CLASS } from '../storage/csi';
import type { Listener } from '../system/net';
import { run } from '../system/run';
import { confined, serveConfined } from './confined';
import { CDI_CONTROLLER, CDI_GENERATOR } from './folder';
import { parseManifests, type Manifest } from './install-strategy';
import { Cdi, StorageProfile } from './objects';
import { TOKEN_SECONDS, type Site } from './site';

const NAMESPACE = 'cdi';
const LEASE = { namespace: NAMESPACE, name: 'cdi-controller-leader-election-helper' };
const PRINTED_GROUPS = [
  ['cluster', 'crd-resources'],
  ['cluster', 'controller-rbac'],
  ['namespaced', 'controller'],
] as const;

/** CDI knows nothing of the sandbox's CSI driver. It takes the first of these that fits. */
const claimPropertySets = ['Block', 'Filesystem'].flatMap((volumeMode) =>
  ['ReadWriteMany', 'ReadWriteOnce', 'ReadWriteOncePod'].map((mode) => ({ volumeMode, accessModes: [mode] })),
);

/** One site's real cdi-controller. It always listens on port 8443 of every address, so it runs confined. */
export class RealCdi {
  private readonly dir: string;
  private readonly daemon: Daemon;
  private wayOut: Listener | undefined;

  constructor(
    private readonly binDir: string,
    private readonly site: Site,
  ) {
    const { name, place, api, client } = site;
    this.dir = join(place.dir, name, 'cdi');
    this.daemon = new Daemon(
      {
        ...confined(api.endpoint, [join(binDir, CDI_CONTROLLER), '--kubeconfig=/var/run/kubeconfig']),
        env: {
          PATH: '/usr/sbin:/usr/bin:/sbin:/bin',
          IMPORTER_IMAGE: CDI_IMPORTER_IMAGE,
          CLONER_IMAGE: CDI_CLONER_IMAGE,
          UPLOADSERVER_IMAGE: 'localhost/cdi/uploadserver',
          OVIRT_POPULATOR_IMAGE: 'localhost/cdi/ovirt-populator',
          UPLOADPROXY_SERVICE: 'cdi-uploadproxy',
          GOGC: '400',
          GOMEMLIMIT: '400MiB',
        },
        cwd: this.dir,
        logFile: join(place.logDir, `${name}-${CDI_CONTROLLER}.log`),
        recordDir: place.recordDir,
      },
      async () => Boolean(await client.get(Lease, LEASE)),
    );
  }

  /** Creates its namespace, and returns all that its operator would install for it. */
  async prepare(signal: AbortSignal): Promise<Manifest[]> {
    await this.site.client.create(Namespace, { metadata: { name: NAMESPACE } });
    const printed = PRINTED_GROUPS.map(([type, group]) => {
      const args = [`-resource-type=${type}`, `-resource-group=${group}`, `-namespace=${NAMESPACE}`];
      return run(join(this.binDir, CDI_GENERATOR), args, { env: {}, signal });
    });
    return (await Promise.all(printed)).flatMap(parseManifests);
  }

  /** Its keys and settings. Its kinds must be served by now, and its account must exist. */
  async configure(): Promise<void> {
    const { client, api } = this.site;
    const keysDir = join(this.dir, 'cdi/token/keys');
    const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    mkdirSync(keysDir, { recursive: true, mode: 0o700 });
    writeFileSync(join(keysDir, 'id_rsa.pub'), publicKey.export({ type: 'spki', format: 'pem' }));
    writeFileSync(join(keysDir, 'id_rsa'), privateKey.export({ type: 'pkcs1', format: 'pem' }));
    const account = { namespace: NAMESPACE, name: 'cdi-sa' };
    const token = await requestToken(client, account, { expirationSeconds: TOKEN_SECONDS });
    writeFileSync(join(this.dir, 'kubeconfig'), renderKubeconfig({ cdi: { ...api.admin, token } }));

    // For a registered driver CDI fills claims through its populators, as on real storage.
    await registerCsiDriver(client);
    await client.create(Cdi, { metadata: { name: 'cdi' }, spec: {}, status: { phase: 'Deployed' } });
    await client.create(StorageProfile, {
      metadata: { name: DEFAULT_STORAGE_CLASS },
      spec: { claimPropertySets },
    });
  }

  async start(signal?: AbortSignal): Promise<void> {
    if (!this.wayOut) {
      this.wayOut = await serveConfined(this.site.api.endpoint, this.dir);
      // Or it would wait for the lease of its last run to expire.
      await this.site.client.delete(Lease, LEASE);
    }
    await this.daemon.start(signal);
  }

  async stop(): Promise<void> {
    const { wayOut } = this;
    this.wayOut = undefined;
    await Promise.all([this.daemon.stop(), wayOut?.close()]);
  }
}
