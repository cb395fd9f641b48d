import { DEFAULT_HOOK_NAMESPACE, findCondition, Hook, HookAnnotations } from '@site-recovery/api';
import { Role, RoleBinding, type Draft } from '@site-recovery/kube';
import { ensureNamespace } from '@site-recovery/sandbox';
import { expect, test } from 'vitest';
import { isTrue, type Estate, type Zone } from '../support';
import { shellHook } from '../support/hooks';

const ADMIN = 'system:serviceaccount:sandbox-users:admin';
const { author, authorGroups } = HookAnnotations;

/** The hooks here belong to a group that nothing fails over meanwhile. */
export function registerRights(estate: Estate, zone: () => Zone, group: string) {
  const as = (role: 'admin' | 'operator') => estate.clients.quorum.withToken(estate.sandbox.tokens[role]);
  const draft = (name: string, spec: Draft<Hook['spec']> = {}) =>
    shellHook(zone(), name, group, 'true', { point: 'AfterCompletion', ...spec });
  const judged = async (hook: Hook, message: RegExp) =>
    estate.waitFor('quorum', Hook, hook, `to say ${message}`, ({ status }) =>
      message.test(status?.message ?? ''),
    );

  test('a Hook that makes no sense is refused, with the mend', async () => {
    const cases: [Draft<Hook['spec']>, RegExp][] = [
      [{ bootBatch: 1 }, /Remove bootBatch/],
      [{ point: 'VerifyDrill', runOn: ['planned'] }, /Only a drill has the point VerifyDrill/],
      [{ point: 'BeforeSourceStop', runOn: ['drill'] }, /A drill never stops the source/],
      [{ point: 'VerifyDrill', site: 'Source' }, /runs nothing at the production site/],
      [{ timeout: '2h' }, /not between 1s and 1h/],
      [{ protectionGroupRef: { name: group, namespace: 'dr-other' } }, /cannot act on another’s group/],
      [{ job: { env: [{ name: 'SR_TARGET', value: 'x' }] } }, /carry the operation’s facts/],
      [{ job: { runAsUser: 0 } }, /runAsUser/],
      [
        { job: { volumes: [{ name: 'host', hostPath: { path: '/' } }] } as any },
        /unknown field "spec.job.volumes"/,
      ],
      [{ job: { securityContext: { privileged: true } } as any }, /unknown field "spec.job.securityContext"/],
    ];
    for (const [spec, message] of cases)
      await expect(as('admin').create(Hook, draft('bad', spec))).rejects.toThrow(message);
  });

  test('the author is whoever wrote the spec, and cannot be chosen', async () => {
    const { quorum } = estate.clients;
    const annotations = { [author]: 'someone-else', [authorGroups]: 'system:masters' };
    const claimed = draft('stamped');
    const hook = await as('admin').create(Hook, {
      ...claimed,
      metadata: { ...claimed.metadata, annotations },
    });
    const stamp = hook.metadata.annotations!;
    expect(stamp[author]).toBe(ADMIN);
    expect(stamp[authorGroups]).not.toContain('system:masters');

    const stampAfter = async (edit: Promise<Hook>) => (await edit).metadata.annotations;
    expect(await stampAfter(as('admin').patch(Hook, hook, { metadata: { annotations } }))).toEqual(stamp);
    const groupsOnly = { metadata: { annotations: { [authorGroups]: 'system:masters' } } };
    expect(await stampAfter(as('admin').patch(Hook, hook, groupsOnly))).toEqual(stamp);
    // A stronger user lends it nothing by labelling or suspending it, but takes it over by rewriting it.
    const label = { metadata: { labels: { team: 'a' } }, spec: { suspend: true } };
    expect(await stampAfter(quorum.patch(Hook, hook, label))).toEqual(stamp);
    const rewritten = await stampAfter(quorum.patch(Hook, hook, { spec: { job: { args: ['x'] } } }));
    expect(rewritten![author]).not.toBe(ADMIN);
    expect(await stampAfter(as('admin').patch(Hook, hook, { spec: { job: { args: ['y'] } } }))).toEqual(
      stamp,
    );

    // No zone stamps anything here, and one that came later would trust what it found.
    await ensureNamespace(quorum, 'dr-future');
    const planted = { ...claimed, metadata: { namespace: 'dr-future', name: 'planted', annotations } };
    await expect(as('admin').create(Hook, planted)).rejects.toThrow(/stamped by its zone/);
  });

  test('writing a hook takes the right to run the operations that it joins', async () => {
    const { quorum } = estate.clients;
    const metadata = zone().ref('hook-writer');
    await quorum.create(Role, {
      metadata,
      rules: [{ apiGroups: ['siterecovery.trilio.io'], resources: ['hooks'], verbs: ['create'] }],
    });
    await quorum.create(RoleBinding, {
      metadata,
      roleRef: { kind: 'Role', name: metadata.name },
      subjects: [{ kind: 'ServiceAccount', namespace: 'sandbox-users', name: 'operator' }],
    });
    const create = (spec: Draft<Hook['spec']>) =>
      as('operator').create(Hook, draft('mine', spec), { dryRun: true });
    await expect
      .poll(() => create({ point: 'VerifyDrill' }).then(() => 'admitted', String), { timeout: 30_000 })
      .toBe('admitted');
    await expect(create({})).rejects.toThrow(/only someone who may fail over/);
  });

  test('on the quorum cluster it takes the author’s own right to create Jobs, and the namespace’s consent', async () => {
    for (const namespace of [zone().namespace, DEFAULT_HOOK_NAMESPACE]) {
      await expect(as('admin').create(Hook, draft('near', { site: 'Quorum', namespace }))).rejects.toThrow(
        `You may not create Jobs in ${namespace}`,
      );
    }
    const hook = await estate.clients.quorum.create(
      Hook,
      draft('near', { site: 'Quorum', namespace: zone().namespace }),
    );
    expect(
      isTrue(await judged(hook, /This zone may not run hooks in .*site-recovery-hook-runner/), 'Ready'),
    ).toBe(false);
  });

  test('at a site it takes a binding there, which a local user of the same name does not stand in for', async () => {
    await estate.createNamespace('vault');
    const bind = (name: string, user: string) =>
      Promise.all(
        (['cluster1', 'cluster2'] as const).map((id) =>
          estate.clients[id].create(RoleBinding, {
            metadata: { namespace: 'vault', name },
            roleRef: { kind: 'ClusterRole', name: 'edit' },
            subjects: [{ kind: 'User', name: user }],
          }),
        ),
      );
    await bind('namesake', ADMIN);
    const env = [{ name: 'KEY', valueFrom: { secretKeyRef: { name: 'absent', key: 'key' } } }];
    const hook = await as('admin').create(Hook, draft('far', { namespace: 'vault', job: { env } }));
    const refused = await judged(hook, /may not create Jobs and read their logs in vault/);
    expect(findCondition(refused, 'Ready')).toMatchObject({ status: 'False', reason: 'NotAllowed' });

    await bind('hooks', /--user='(.*)'/.exec(refused.status!.message!)![1]!);
    await judged(hook, /has no Secret absent/);
    await as('admin').patch(Hook, hook, { spec: { job: { env: null } } });
    expect(isTrue(await judged(hook, /It may run at cluster1/), 'Ready')).toBe(true);
  });
}
