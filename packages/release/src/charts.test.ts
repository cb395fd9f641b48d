import { readFileSync } from 'node:fs';
import { ensureHelm, run } from '@site-recovery/sandbox/tools';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { chartPath, CHARTS, renderChart, VERSION } from './charts';

describe.each(CHARTS)('the %s chart', (chart) => {
  test('passes helm lint', async () => {
    expect(await run(await ensureHelm(), ['lint', '--strict', chartPath(chart)])).toContain(
      '0 chart(s) failed',
    );
  });

  test('refuses a value that it does not know', async () => {
    await expect(renderChart(chart, { imagez: {} })).rejects.toThrow(/imagez/);
  });

  test('has the release’s version, and labelled containers of that version with probes and requests', async () => {
    const described = parse(readFileSync(`${chartPath(chart)}/Chart.yaml`, 'utf8'));
    expect(described).toMatchObject({ version: VERSION, appVersion: VERSION });
    const workloads: any[] = (await renderChart(chart)).filter(({ kind }) =>
      /^(Deployment|DaemonSet)$/.test(kind),
    );
    expect(workloads.length).toBeGreaterThan(0);
    for (const { metadata, spec } of workloads) {
      expect(metadata.labels['app.kubernetes.io/part-of']).toBe('site-recovery');
      expect(spec.template.metadata.labels).toEqual(metadata.labels);
      for (const container of spec.template.spec.containers) {
        expect(container).toMatchObject({
          image: expect.stringMatching(`:${VERSION}$`),
          livenessProbe: expect.anything(),
          readinessProbe: expect.anything(),
          resources: { requests: { cpu: expect.anything(), memory: expect.anything() } },
        });
      }
    }
  });
});

describe('the console', () => {
  const render = async (console: object) => JSON.stringify(await renderChart('operator', { console }));
  const oidc = { method: 'oidc', oidc: { issuer: 'https://sso.example', clientId: 'kubernetes' } };

  test('takes its address from an Ingress, which replaces the Route', async () => {
    const text = await render({
      ingress: { enabled: true, host: 'dr.example', tlsSecret: 'dr' },
      signIn: oidc,
    });
    expect(text).toContain('"tls":[{"hosts":["dr.example"],"secretName":"dr"}]');
    expect(text).toContain('--public-url=https://dr.example');
    expect(text).toContain('{"name":"CONSOLE_ROUTE","value":"false"}');
  });

  test('trusts what OpenShift puts in its bundle of authorities', async () => {
    const text = await render({});
    expect(text).toContain('"configMap":{"name":"site-recovery-console-trusted-ca","optional":true}');
    expect(text).toContain('{"name":"trusted-ca","mountPath":"/etc/site-recovery/trusted-ca"');
    expect(text).toContain('--provider-ca-file=/etc/site-recovery/trusted-ca/ca-bundle.crt');
  });

  test('names the value that is missing', async () => {
    await expect(render({ ingress: { enabled: true } })).rejects.toThrow(/Set console.ingress.host/);
    await expect(render({ signIn: oidc })).rejects.toThrow(/needs console.url/);
  });

  test('has the chart’s own OAuth client when that method is named', async () => {
    const text = await render({ url: 'https://dr.example/', signIn: { method: 'openshift' } });
    expect(text).toContain('"redirectURIs":["https://dr.example/api/auth/callback"]');
    expect(text).not.toContain('site-recovery-console-openshift');
  });

  test('renders with the values of 0.1.0, as `helm upgrade --reuse-values` gives them', async () => {
    const text = await render({ route: null, ingress: null, signIn: { method: 'token' } });
    expect(text).toContain('{"name":"CONSOLE_ROUTE","value":"false"}');
  });

  test('is not published when it is left out', async () => {
    expect(await render({ enabled: false })).not.toContain('CONSOLE_');
  });
});
