export type Arch = 'amd64' | 'arm64';

/** Where each project publishes its releases. */
export interface ReleaseSites {
  kubernetes: string;
  etcd: string;
  helm: string;
  prometheus: string;
}

export const OFFICIAL_SITES: ReleaseSites = {
  kubernetes: 'https://dl.k8s.io/release',
  etcd: 'https://github.com/etcd-io/etcd/releases/download',
  helm: 'https://get.helm.sh',
  prometheus: 'https://github.com/prometheus/prometheus/releases/download',
};

export interface Release {
  url: string;
  checksumUrl: string;
  /** The program's path, when the download is a gzipped tar. */
  member?: string;
}

interface Tool {
  version: string;
  condaPackage?: string;
  /** The last resort, at whichever version the distribution has. The first that it knows is used. */
  aptPackages?: string[];
  release(sites: ReleaseSites, arch: Arch): Release;
}

const KUBERNETES = '1.34.3';
const ETCD = '3.4.16';
const HELM = '4.2.0';
const PROMETHEUS = '2.42.0';

function kubernetesTool(name: string, condaPackage: string): Tool {
  return {
    version: KUBERNETES,
    condaPackage,
    release(sites, arch) {
      const url = `${sites.kubernetes}/v${KUBERNETES}/bin/linux/${arch}/${name}`;
      return { url, checksumUrl: `${url}.sha256` };
    },
  };
}

const tools = {
  'kube-apiserver': kubernetesTool('kube-apiserver', 'kubernetes-server'),
  'kube-controller-manager': kubernetesTool('kube-controller-manager', 'kubernetes-server'),
  'kube-scheduler': kubernetesTool('kube-scheduler', 'kubernetes-server'),
  kubectl: kubernetesTool('kubectl', 'kubernetes-client'),
  kubelet: kubernetesTool('kubelet', 'kubernetes-node'),
  etcd: {
    version: ETCD,
    condaPackage: 'etcd',
    release: (sites, arch) => ({
      url: `${sites.etcd}/v${ETCD}/etcd-v${ETCD}-linux-${arch}.tar.gz`,
      checksumUrl: `${sites.etcd}/v${ETCD}/SHA256SUMS`,
      member: `etcd-v${ETCD}-linux-${arch}/etcd`,
    }),
  },
  helm: {
    version: HELM,
    condaPackage: 'kubernetes-helm',
    release(sites, arch) {
      const url = `${sites.helm}/helm-v${HELM}-linux-${arch}.tar.gz`;
      return { url, checksumUrl: `${url}.sha256sum`, member: `linux-${arch}/helm` };
    },
  },
  promtool: {
    version: PROMETHEUS,
    // conda-forge's prometheus has no promtool.
    aptPackages: ['promtool', 'prometheus'],
    release: (sites, arch) => ({
      url: `${sites.prometheus}/v${PROMETHEUS}/prometheus-${PROMETHEUS}.linux-${arch}.tar.gz`,
      checksumUrl: `${sites.prometheus}/v${PROMETHEUS}/sha256sums.txt`,
      member: `prometheus-${PROMETHEUS}.linux-${arch}/promtool`,
    }),
  },
} satisfies Record<string, Tool>;

export type ToolName = keyof typeof tools;
export const TOOLS: Record<ToolName, Tool> = tools;

/** What every sandbox needs. promtool and kube-scheduler are installed only for the tests that use them. */
export const TOOL_NAMES = ['kube-apiserver', 'kube-controller-manager', 'kubectl', 'etcd', 'helm'] as const;

/** Each program's absolute path. */
export type Toolchain = Record<(typeof TOOL_NAMES)[number], string>;

export function supportedArch(machine: { platform: string; arch: string }): Arch {
  if (machine.platform === 'linux' && machine.arch === 'x64') return 'amd64';
  if (machine.platform === 'linux' && machine.arch === 'arm64') return 'arm64';
  throw new Error(
    `The sandbox runs on Linux x64 and arm64 only, and this is ${machine.platform} ${machine.arch}. ` +
      'Use a Linux VM or container, or WSL 2 on Windows.',
  );
}
