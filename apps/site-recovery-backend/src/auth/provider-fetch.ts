import { readFile } from 'node:fs/promises';
import { rootCertificates } from 'node:tls';
import type { CustomFetch } from 'openid-client';
import { Agent, fetch } from 'undici';

async function readIfPresent(path: string): Promise<string[]> {
  try {
    return [await readFile(path, 'utf8')];
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    throw error;
  }
}

/**
 * Trusts the certificates in these files besides the public authorities. They are read for each request, since
 * OpenShift fills and renews them while the pod runs.
 */
export function fetchTrusting(caFiles: string[]): CustomFetch {
  let current: { bundle: string; agent: Agent } | undefined;
  return async (url, options) => {
    const extra = (await Promise.all(caFiles.map(readIfPresent))).flat();
    const bundle = extra.join('');
    if (current?.bundle !== bundle) {
      void current?.agent.close();
      // Like OpenShift's own clients, take a trusted intermediate or server certificate without its root.
      const connect = { ca: [...rootCertificates, ...extra], allowPartialTrustChain: true };
      current = { bundle, agent: new Agent({ connect }) };
    }
    return fetch(url, { ...options, dispatcher: current.agent });
  };
}
