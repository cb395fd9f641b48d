// The node plugin of the sandbox's CSI driver, for a real kubelet. Each volume is a SCSI disk.
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { Server, ServerCredentials, type ServiceDefinition, type handleUnaryCall } from '@grpc/grpc-js';
import { loadSync } from '@grpc/proto-loader';
import { run } from '../programs';
import type { AttachmentCalls } from '../protocol';
import { findScsiDisk } from './kubelet';

const SOCKET = '/var/lib/kubelet/plugins_registry/sandbox.sock';
const STAGE_UNSTAGE_VOLUME = 1;

/** The fields of node/csi.proto's requests. */
interface Request {
  volume: string;
  staging: string;
  target: string;
  path: string;
  access: { block?: object };
}
type Handlers = Record<string, (request: Request) => object | Promise<unknown>>;

async function isMounted(path: string): Promise<boolean> {
  return (await readFile('/proc/self/mountinfo', 'utf8')).includes(` ${path} `);
}

async function mount(args: string[], path: string): Promise<void> {
  if (!(await isMounted(path))) await run('mount', [...args, path]);
}

async function unmount(path: string): Promise<void> {
  if (await isMounted(path)) await run('umount', [path]);
}

function nodeService(storage: AttachmentCalls): Handlers {
  const deviceOf = async (volume: string): Promise<string> => findScsiDisk(await storage.attach(volume));
  return {
    NodeGetInfo: () => ({ node: hostname() }),
    NodeGetCapabilities: () => ({ capabilities: [{ rpc: { type: STAGE_UNSTAGE_VOLUME } }] }),
    async NodeStageVolume({ volume, staging, access }) {
      const device = await deviceOf(volume);
      if (!access.block) await mount(['-t', 'ext4', device], staging);
    },
    async NodeUnstageVolume({ volume, path }) {
      await unmount(path);
      await storage.detach(volume);
    },
    async NodePublishVolume({ volume, staging, target, access }) {
      if (await isMounted(target)) return;
      await (access.block ? writeFile(target, '') : mkdir(target, { recursive: true }));
      await mount(['--bind', access.block ? await deviceOf(volume) : staging], target);
    },
    async NodeUnpublishVolume({ path }) {
      await unmount(path);
      await rm(path, { recursive: true, force: true });
    },
  };
}

function unary(handle: Handlers[string]): handleUnaryCall<Request, unknown> {
  return ({ request }, answer) => {
    Promise.resolve(handle(request)).then(
      (reply: unknown) => answer(null, reply ?? {}),
      (error: unknown) => answer({ details: String(error) }),
    );
  };
}

export async function serveCsi(driver: string, storage: AttachmentCalls): Promise<void> {
  const definitions = loadSync(['/lab/node/csi.proto', '/lab/node/registration.proto']);
  const server = new Server();
  function add(service: string, handlers: Handlers): void {
    const calls = Object.entries(handlers).map(([name, handle]) => [name, unary(handle)] as const);
    server.addService(definitions[service] as ServiceDefinition, Object.fromEntries(calls));
  }
  add('csi.v1.Node', nodeService(storage));
  add('pluginregistration.Registration', {
    GetInfo: () => ({ type: 'CSIPlugin', name: driver, versions: ['1.0.0'] }),
    NotifyRegistrationStatus: () => ({}),
  });

  await mkdir(dirname(SOCKET), { recursive: true });
  await rm(SOCKET, { force: true });
  await promisify(server.bindAsync.bind(server))(`unix://${SOCKET}`, ServerCredentials.createInsecure());
}
