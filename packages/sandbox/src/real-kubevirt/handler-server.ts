import { createServer } from 'node:https';
import { serve } from '@site-recovery/kube';
import type { KeyPair } from '../control-plane/pki';

/** virt-api's default for `--console-server-port`. */
const PORT = 8186;
const CALL = /^\/v1\/namespaces\/([^/]+)\/virtualmachineinstances\/([^/]+)\/(pause|unpause|freeze|unfreeze)$/;

/** What virt-api asks of a node's handler. A simulated guest has no file system to freeze. */
export function handlerServer(
  host: string,
  tls: KeyPair & { ca: string },
  setPaused: (key: string, paused: boolean) => void,
): { run(signal: AbortSignal): Promise<void> } {
  const server = createServer({ ...tls, requestCert: true }, (request, response) => {
    const [, namespace = '', name = '', verb] = CALL.exec(request.url ?? '') ?? [];
    if (verb === 'pause' || verb === 'unpause') setPaused(`${namespace}/${name}`, verb === 'pause');
    response.writeHead(verb ? 202 : 404).end();
  });
  return { run: (signal) => serve(server, { host, port: PORT }, signal) };
}
