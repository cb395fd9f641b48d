import { clusterId, consoleKubeconfigRef, namespaceName, ProtectionZone } from '@site-recovery/api';
import { MAX_KUBECONFIG_BYTES } from '@site-recovery/kube';
import { TRPCError } from '@trpc/server';
import { z } from 'zod';
import { demand } from '../auth/demand';
import { sourceOf } from '../live/source';
import { untilCached } from '../live/until';
import { scope, watch } from '../live/watch';
import { router, userCall, userSubscription } from '../trpc';
import { createZone, storeKubeconfig } from '../zones/create';
import { objectionToCluster } from '../zones/replacement';
import { abandonSite, edit } from './edit';
import { editedRef, ref } from './inputs';

const { clusters, displayName, encryption, maxResyncRate, networkMappings, portRange, namespaceSelector } =
  ProtectionZone.spec.shape;

const credentials = {
  kubeconfig: z
    .string()
    .max(MAX_KUBECONFIG_BYTES, `A kubeconfig may be ${MAX_KUBECONFIG_BYTES / 1024} KiB at most.`),
  context: z.string().max(1024).optional(),
};

const newZone = ref.extend({
  displayName,
  clusters: z
    .array(clusters.element.omit({ kubeconfigSecretRef: true }).extend(credentials).strict())
    .length(2),
  networkMappings,
  portRange,
  encryption,
  maxResyncRate,
  namespaceSelector,
});

/** Null removes a field, and one that is left out stays as it is. */
const changes = editedRef.extend({
  displayName: displayName.nullable(),
  encryption: encryption.nullable(),
  maxResyncRate: maxResyncRate.nullable(),
  networkMappings: networkMappings.nullable(),
});

export const zones = router({
  watch: userSubscription.input(scope).subscription((call) => watch(sourceOf(call.ctx.watches.zones), call)),

  /** The backend dials an address that the user chose, as the zone controller would for a zone of theirs. */
  testConnection: userCall
    .input(z.strictObject({ namespace: namespaceName, ...credentials }))
    .mutation(async ({ ctx: { user, connectionTester, log }, input: { namespace, kubeconfig, context } }) => {
      await demand(user, { verb: 'create', resource: ProtectionZone.plural, namespace });
      const report = await connectionTester.test(kubeconfig, context);
      log.info({ user: await user.name(), zone: namespace, server: report.server }, 'Tested a connection');
      return report;
    }),

  create: userCall.input(newZone).mutation(async ({ ctx: { user, ownClient, watches, log }, input }) => {
    const { namespace, name } = input;
    await demand(user, { verb: 'create', resource: ProtectionZone.plural, namespace });
    await createZone(user.client, ownClient, input);
    log.info({ user: await user.name(), zone: namespace }, 'Stored a new zone’s kubeconfigs');
    await untilCached(watches.zones, { namespace, name });
    return { namespace, name };
  }),

  update: userCall
    .input(changes)
    .mutation(({ ctx: { user }, input: { namespace, name, generation, ...spec } }) =>
      edit<ProtectionZone>(user.client, ProtectionZone, { namespace, name, generation }, () => ({ spec })),
    ),

  /** Credentials for another cluster would replace ones that may work, so they take `isNewCluster` and a lost site. */
  replaceKubeconfig: userCall
    .input(ref.extend({ clusterID: clusterId, isNewCluster: z.boolean().default(false), ...credentials }))
    .mutation(
      async ({
        ctx: { user, ownClient, connectionTester, log },
        input: { namespace, name, isNewCluster, ...supplied },
      }) => {
        const { clusterID } = supplied;
        for (const verb of ['create', 'patch'])
          await demand(user, { verb, resource: ProtectionZone.plural, namespace });
        const zone = await user.client.get(ProtectionZone, { namespace, name });
        if (!zone)
          throw new TRPCError({ code: 'NOT_FOUND', message: `There is no zone ${name} in ${namespace}.` });

        const { checks, clusterUid } = await connectionTester.test(supplied.kubeconfig, supplied.context);
        const refusal =
          checks.find(({ result }) => result === 'fail')?.reason ??
          objectionToCluster(zone, clusterID, clusterUid, isNewCluster);
        if (refusal) throw new TRPCError({ code: 'BAD_REQUEST', message: `${refusal} Nothing was changed.` });

        await storeKubeconfig(ownClient, zone, supplied);
        log.info({ user: await user.name(), zone: namespace, site: clusterID }, 'Replaced a kubeconfig');
        await edit<ProtectionZone>(user.client, ProtectionZone, { namespace, name }, ({ spec }) => ({
          spec: {
            clusters: spec.clusters.map((site) =>
              site.clusterID === clusterID
                ? { ...site, kubeconfigSecretRef: consoleKubeconfigRef(clusterID) }
                : site,
            ),
          },
        }));
      },
    ),

  delete: userCall.input(ref).mutation(async ({ ctx: { user }, input }) => {
    await user.client.delete(ProtectionZone, input);
  }),

  /** Lets a deletion finish without a site that will not come back. */
  abandonSite: userCall
    .input(ref.extend({ site: clusterId }))
    .mutation(({ ctx: { user }, input: { site, ...target } }) =>
      abandonSite(user, ProtectionZone, target, site),
    ),
});
