import { ProtectionGroup, type GroupMember } from '@site-recovery/api';
import type { Client } from '@site-recovery/kube';
import { TRPCError } from '@trpc/server';
import { demand } from '../auth/demand';
import { sourceOf } from '../live/source';
import { scope, watch } from '../live/watch';
import { router, userCall, userSubscription } from '../trpc';
import { create } from './create';
import { edit } from './edit';
import { editedRef, ref, type Ref } from './inputs';

const { virtualMachines, recoveryTimeTargetSeconds } = ProtectionGroup.spec.shape;

/** A group with protected members is guarded against deletion by accident, so it is emptied first. */
async function disband(client: Client, target: Ref): Promise<void> {
  const group = await client.get(ProtectionGroup, target);
  if (!group) return;
  const { metadata, spec, status } = group;
  if (status?.activeOperationRef) {
    const { kind, name } = status.activeOperationRef;
    const message = `${kind} ${name} is acting on this group. Wait for it, abort it or clean it up first.`;
    throw new TRPCError({ code: 'CONFLICT', message });
  }
  const setMembers = (generation: number, virtualMachines: GroupMember[]): Promise<void> =>
    edit<ProtectionGroup>(client, ProtectionGroup, { ...target, generation }, () => ({
      spec: { virtualMachines },
    }));
  const { generation = 1 } = metadata;
  await setMembers(generation, []);
  try {
    await client.delete(ProtectionGroup, group);
  } catch (error) {
    if (spec.virtualMachines.length > 0) await setMembers(generation + 1, spec.virtualMachines);
    throw error;
  }
}

export const groups = router({
  watch: userSubscription.input(scope).subscription((call) => watch(sourceOf(call.ctx.watches.groups), call)),

  create: userCall
    .input(ref.extend({ virtualMachines, recoveryTimeTargetSeconds }))
    .mutation(({ ctx: { user, watches }, input: { namespace, name, ...spec } }) =>
      create(user.client, watches.groups, { namespace, name, spec }),
    ),

  /** A target that is left out stays as it is, and null removes it. */
  update: userCall
    .input(
      editedRef.extend({ virtualMachines, recoveryTimeTargetSeconds: recoveryTimeTargetSeconds.nullable() }),
    )
    .mutation(({ ctx: { user }, input: { namespace, name, generation, ...spec } }) =>
      edit<ProtectionGroup>(user.client, ProtectionGroup, { namespace, name, generation }, () => ({ spec })),
    ),

  delete: userCall.input(ref).mutation(async ({ ctx: { user }, input }) => {
    await demand(user, { verb: 'delete', resource: ProtectionGroup.plural, ...input });
    await disband(user.client, input);
  }),
});
