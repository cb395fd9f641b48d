import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { request } from '../system/http';
import { freePort, type Endpoint } from '../system/net';
import { Daemon } from './daemon';
import { ETCD_URL, type Workplace } from './etcd';
import { renderKubeconfig, type Access } from './kubeconfig';
import { createAuthority, type Authority } from './pki';

export interface ApiServer {
  daemon: Daemon;
  endpoint: Endpoint;
  authority: Authority;
  admin: Access;
  kubeconfigPath: string;
  /** The token of `ZONE_USER`, who has only the rights that RBAC grants. */
  zoneToken: string;
}

/** The cluster IP of the Service `kubernetes`, at which a real node reaches it. */
export const API_SERVICE_ADDRESS = '10.96.0.1';
export const ZONE_USER = 'site-recovery-zone';
const FRONT_PROXY = 'front-proxy-client';

/** Writes one API server's keys and settings into a folder of its name. It is not started yet. */
export async function createApiServer(
  place: Workplace,
  { name, host, flags = [] }: { name: string; host: string; flags?: string[] },
): Promise<ApiServer> {
  const endpoint = { host, port: await freePort({ host, port: 6443 }) };
  const authority = await createAuthority(`sandbox-${name}`);
  const serving = await authority.issue([host, API_SERVICE_ADDRESS, 'kubernetes.default.svc']);
  // With this certificate the API server vouches for a user to an aggregated API.
  const proxyAuthority = await createAuthority(`sandbox-${name}-front-proxy`);
  const proxy = await proxyAuthority.issue([], { commonName: FRONT_PROXY, usage: 'client' });
  const newToken = (): string => randomBytes(24).toString('hex');
  const admin = { url: `https://${host}:${endpoint.port}`, ca: authority.cert, token: newToken() };
  const zoneToken = newToken();
  const signingKey = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey;

  const files = {
    'ca.crt': authority.cert,
    'serving.crt': serving.cert,
    'serving.key': serving.key,
    'front-proxy-ca.crt': proxyAuthority.cert,
    'front-proxy.crt': proxy.cert,
    'front-proxy.key': proxy.key,
    'service-account.key': signingKey.export({ type: 'sec1', format: 'pem' }),
    'tokens.csv': `${admin.token},admin,admin,system:masters\n${zoneToken},${ZONE_USER},${ZONE_USER}\n`,
    kubeconfig: renderKubeconfig({ [name]: admin }),
  };
  await mkdir(join(place.dir, name), { recursive: true, mode: 0o700 });
  for (const [file, content] of Object.entries(files)) {
    await writeFile(join(place.dir, name, file), content, { mode: 0o600 });
  }

  const daemon = new Daemon(
    {
      program: place.toolchain['kube-apiserver'],
      args: [
        `--bind-address=${host}`,
        `--advertise-address=${host}`,
        `--secure-port=${endpoint.port}`,
        `--etcd-servers=${ETCD_URL}`,
        `--etcd-prefix=/${name}`,
        `--tls-cert-file=${name}/serving.crt`,
        `--tls-private-key-file=${name}/serving.key`,
        `--token-auth-file=${name}/tokens.csv`,
        `--proxy-client-cert-file=${name}/front-proxy.crt`,
        `--proxy-client-key-file=${name}/front-proxy.key`,
        `--requestheader-client-ca-file=${name}/front-proxy-ca.crt`,
        `--requestheader-allowed-names=${FRONT_PROXY}`,
        '--requestheader-username-headers=X-Remote-User',
        '--requestheader-group-headers=X-Remote-Group',
        '--requestheader-extra-headers-prefix=X-Remote-Extra-',
        `--service-account-key-file=${name}/service-account.key`,
        `--service-account-signing-key-file=${name}/service-account.key`,
        '--service-account-issuer=https://kubernetes.default.svc',
        '--service-cluster-ip-range=10.96.0.0/16',
        '--authorization-mode=RBAC',
        '--allow-privileged',
        // OpenShift has this one on, so a missing right to `finalizers` must fail here too.
        '--enable-admission-plugins=OwnerReferencesPermissionEnforcement',
        // No node controller runs that would lift the taint.
        '--disable-admission-plugins=TaintNodesByCondition',
        // Endpoints may not hold a loopback address.
        '--endpoint-reconciler-type=none',
        // The cache costs memory, and its streamed lists need progress notifications that etcd 3.4 lacks.
        place.large ? '--feature-gates=WatchList=false' : '--watch-cache=false',
        '--profiling=false',
        ...flags,
      ],
      // At Go's default, collecting garbage takes about a fifth of its time.
      env: { GOGC: '400', GOMEMLIMIT: place.large ? '4GiB' : '800MiB' },
      cwd: place.dir,
      logFile: join(place.logDir, `${name}-kube-apiserver.log`),
      recordDir: place.recordDir,
    },
    async () => {
      const headers = { authorization: `Bearer ${admin.token}` };
      const signal = AbortSignal.timeout(10_000);
      return (await request({ ...endpoint, path: '/readyz', ca: admin.ca, headers, signal })).status === 200;
    },
  );
  const kubeconfigPath = join(place.dir, name, 'kubeconfig');
  return { daemon, endpoint, authority, admin, kubeconfigPath, zoneToken };
}
