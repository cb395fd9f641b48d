import { RecoveryPlan } from '@site-recovery/api';
import type { Client } from '@site-recovery/kube';

/** It has no schedule: nothing in the demo starts by itself. */
export async function createPlan(quorum: Client, namespace: string): Promise<void> {
  await quorum.create(RecoveryPlan, {
    metadata: { namespace, name: 'whole-site' },
    spec: {
      description: 'Payments and the shop both need the back office’s directory.',
      groups: [
        { name: 'back-office-pg' },
        { name: 'payments-pg', dependsOn: ['back-office-pg'] },
        { name: 'production-pg', dependsOn: ['back-office-pg'] },
      ],
    },
  });
}
