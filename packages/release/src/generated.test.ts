import { readdirSync, readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { inRepository, renderChart } from './charts';
import { taggedImages } from './image-names';
import { bundleObjects } from './olm/bundle';
import { olmFiles } from './olm/files';
import { PERMISSIONS_PAGE, permissionsPage, readPermissions, subjectsOf } from './permissions/page';
import { REASONS } from './permissions/reasons';

const permissions = await readPermissions();

test('olm/ is what the chart gives (run `pnpm generate`)', async () => {
  const onDisk = readdirSync(inRepository('olm'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => `${entry.parentPath}/${entry.name}`)
    .map((path) => [relative(inRepository('olm'), path), readFileSync(path, 'utf8')]);
  expect(Object.fromEntries(onDisk)).toEqual(Object.fromEntries(await olmFiles(taggedImages())));
});

test('another registry leaves no local image anywhere', async () => {
  const text = [...(await olmFiles(taggedImages('mirror.example/dr', 'v9'))).values()].join('\n');
  expect(text).not.toContain('localhost');
  expect(text).toMatch(/RELATED_IMAGE_NODE_AGENT\s+value: mirror.example\/dr\/node-agent:v9/);
});

test('an object that nothing would install under OLM is refused', async () => {
  const chart = await renderChart('operator', {
    console: { ingress: { enabled: true, host: 'dr.example' } },
  });
  expect(() => bundleObjects(chart, taggedImages())).toThrow(/Ingress site-recovery-console/);
});

test('the permissions page is what the charts give (run `pnpm generate`)', () => {
  expect(readFileSync(inRepository(PERMISSIONS_PAGE), 'utf8')).toBe(permissionsPage(permissions));
});

test('every rule has a reason in permissions/reasons.ts, and every reason a rule', () => {
  const ruled = permissions.flatMap(({ holder, rule }) => subjectsOf(rule).map((it) => `${holder}: ${it}`));
  const explained = Object.entries(REASONS).flatMap(([holder, reasons]) =>
    Object.keys(reasons).map((it) => `${holder}: ${it}`),
  );
  expect(explained.sort()).toEqual([...new Set(ruled)].sort());
});

test('no rule has a wildcard, or a verb that gets round RBAC', () => {
  const broad = permissions.filter(
    ({ rule }) =>
      JSON.stringify(rule).includes('*') ||
      rule.resourceNames?.length === 0 ||
      rule.verbs.some((verb) => ['escalate', 'bind', 'impersonate'].includes(verb)),
  );
  expect(broad).toEqual([]);
});
