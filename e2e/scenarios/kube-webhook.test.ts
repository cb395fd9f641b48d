import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createLogger, MutatingWebhookConfiguration, Secret, WebhookServer } from '@site-recovery/kube';
import { createAuthority, waitFor } from '@site-recovery/sandbox';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { admin, useApiServer } from './test/api-server';
import { freePorts, host } from './test/ports';

const namespace = 'default';
const dir = mkdtempSync(join(tmpdir(), 'kube-webhook-'));
afterAll(() => rmSync(dir, { recursive: true }));
useApiServer();

describe('webhook server', () => {
  async function start() {
    const certDir = mkdtempSync(join(dir, 'certs-'));
    const [port] = await freePorts(1);
    const log = createLogger('test', { write: () => undefined });
    const webhooks = new WebhookServer({ host, port, certDir, log });
    const stop = new AbortController();
    const running = webhooks.run(stop.signal);
    onTestFinished(() => {
      stop.abort();
      return running;
    });
    const install = async (files = ['tls.crt', 'tls.key']) => {
      const authority = await createAuthority('webhook');
      const { cert, key } = await authority.issue([host]);
      for (const file of files) writeFileSync(join(certDir, file), file === 'tls.crt' ? cert : key);
      return authority.cert;
    };
    const post = (ca, path, body, headers = {}) =>
      new Promise((resolve, reject) => {
        request({ host, port, path, ca, headers, method: 'POST', agent: false }, (response) =>
          resolve(response.resume().statusCode),
        )
          .on('error', reject)
          .end(body);
      });
    return { webhooks, port, install, post };
  }

  it('mutates and refuses for a real API server', async () => {
    const { webhooks, port, install } = await start();
    webhooks
      .mutate('/stamp', Secret, ({ userInfo, operation }) =>
        operation === 'CREATE'
          ? { patch: [{ op: 'add', path: '/metadata/annotations', value: { by: userInfo.username } }] }
          : undefined,
      )
      .validate('/check', Secret, ({ object, oldObject }) => {
        if (object?.metadata.name === 'crash') throw new Error('handler broke');
        return object ? undefined : { deny: `${oldObject?.metadata.name} must stay` };
      });
    const caBundle = btoa(await install());
    const configuration = await admin.create(MutatingWebhookConfiguration, {
      metadata: { name: 'test' },
      webhooks: ['stamp', 'check'].map((name) => ({
        name: `${name}.example.com`,
        admissionReviewVersions: ['v1'],
        sideEffects: 'None',
        clientConfig: { url: `https://${host}:${port}/${name}`, caBundle },
        rules: [
          { apiGroups: [''], apiVersions: ['v1'], resources: ['secrets'], operations: ['CREATE', 'DELETE'] },
        ],
      })),
    });
    onTestFinished(async () => void (await admin.delete(MutatingWebhookConfiguration, configuration)));

    const create = () => admin.create(Secret, { metadata: { generateName: 'secret-', namespace } });
    const secret = await waitFor('the webhook to be called', create, ({ metadata }) => metadata.annotations);
    expect(secret.metadata.annotations).toEqual({ by: 'admin' });
    await expect(admin.delete(Secret, secret)).rejects.toThrow(`${secret.metadata.name} must stay`);
    await expect(admin.create(Secret, { metadata: { name: 'crash', namespace } })).rejects.toThrow(
      'handler broke',
    );
  });

  it('waits for a certificate, takes each new one, and keeps the last through half a renewal', async () => {
    const { webhooks, install, post } = await start();
    expect(webhooks.ready).toBe(false);
    const first = await install();
    await waitFor('it to be ready', () => webhooks.ready);
    await install(['tls.crt']);
    expect(await post(first, '/', '')).toBe(404);
    const second = await install();
    expect(await post(second, '/', '')).toBe(404);
    await expect(post(first, '/', '')).rejects.toThrow(/certificate/);
  });

  it('refuses what is not a review, or is too large', async () => {
    const { webhooks, install, post } = await start();
    webhooks.validate('/check', Secret, () => undefined);
    const ca = await install();
    expect(await post(ca, '/check', '{"request": 1')).toBe(400);
    expect(await post(ca, '/check', '', { 'content-length': 8 * 2 ** 20 })).toBe(413);
    expect(await post(ca, '/check', ' '.repeat(7 * 2 ** 20 + 1), { 'transfer-encoding': 'chunked' })).toBe(
      413,
    );
  });
});
