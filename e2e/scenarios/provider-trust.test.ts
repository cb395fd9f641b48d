// The console's sign-in against a provider whose certificate comes from a company's own authority.
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAuthority } from '@site-recovery/sandbox';
import { expect, it, onTestFinished } from 'vitest';
import { newChallenge, Provider } from '../../apps/site-recovery-backend/src/auth/provider';
import { fetchTrusting } from '../../apps/site-recovery-backend/src/auth/provider-fetch';

it.for(['its root', 'its chain without the root'])(
  'trusts a provider once a file holds %s, and no sooner',
  async (held) => {
    const [authority, stranger] = await Promise.all([createAuthority('company'), createAuthority('other')]);
    const served = await authority.issue(['127.0.0.1']);
    const server = createServer(served, (_request, response) => {
      response.setHeader('content-type', 'application/json');
      response.end(JSON.stringify({ access_token: 'issued', token_type: 'Bearer' }));
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const dir = mkdtempSync(join(tmpdir(), 'provider-trust-'));
    onTestFinished(() => {
      server.close().closeAllConnections();
      rmSync(dir, { recursive: true });
    });

    const url = `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const quorum: any = {
      request: async () => ({ issuer: url, authorization_endpoint: url, token_endpoint: url }),
    };
    const file = join(dir, 'ca-bundle.crt');
    const options: any = {
      method: 'openshift',
      clientId: 'console',
      redirectUri: 'https://dr.example/',
      fetch: fetchTrusting([file]),
    };
    const provider = new Provider(options, quorum);
    const challenge = newChallenge();
    const signIn = () => provider.redeem(`?code=code&state=${challenge.state}`, challenge);
    const untrusted = { cause: { code: expect.stringMatching(/^UNABLE_TO_/) } };

    await expect(signIn()).rejects.toMatchObject(untrusted);
    writeFileSync(file, stranger.cert);
    await expect(signIn()).rejects.toMatchObject(untrusted);
    writeFileSync(file, held === 'its root' ? authority.cert : served.cert);
    expect(await signIn()).toMatchObject({ token: 'issued' });
  },
);
