import { z } from 'zod';
import { commonStatus } from '../conditions';
import { DURATION_PATTERN } from '../duration';
import { cel, count, groupRef, keyedBy, namespaceName, objectName, timestamp } from '../fields';
import { CLUSTER_IDS } from '../lookups';
import { defineKind, type ObjectOf } from '../kind';
import { GROUP } from '../names';

export const MAX_HOOKS_PER_GROUP = 20;
export const DEFAULT_HOOK_NAMESPACE = 'site-recovery-hooks';

/** Stamped at admission, whenever the spec changes. A hook runs with this user's rights. */
export const HookAnnotations = {
  author: `${GROUP}/author`,
  /** One group a line. */
  authorGroups: `${GROUP}/author-groups`,
} as const;

/** In the order that an operation reaches them. */
export const HOOK_POINTS = [
  'BeforeSourceStop',
  'BeforeBootBatch',
  'AfterBootBatch',
  'VerifyDrill',
  'AfterCompletion',
] as const;
export type HookPoint = (typeof HOOK_POINTS)[number];

export const HOOK_OCCASIONS = ['planned', 'unplanned', 'drill'] as const;
export type HookOccasion = (typeof HOOK_OCCASIONS)[number];

/** The steps that a failover has only if it has hooks there: after Checking, and after Finishing. */
export const FAILOVER_HOOK_STEPS = {
  BeforeSourceStop: 'RunningFirstHooks',
  AfterCompletion: 'RunningLastHooks',
} as const;

const point = z.enum(HOOK_POINTS);
const site = z.enum(['Source', 'Target', 'Quorum']);
const onFailure = z.enum(['Fail', 'Continue']);
const bootBatch = z.int().min(1).max(1000);
const hookCluster = z.enum([...CLUSTER_IDS, 'quorum']);
export type HookCluster = z.infer<typeof hookCluster>;

const words = z.array(z.string().max(16_384)).max(64);
const quantity = z
  .string()
  .max(16)
  .regex(/^[0-9]+(\.[0-9]+)?(m|k|M|G|Ki|Mi|Gi)?$/);

const variable = z
  .object({
    name: z
      .string()
      .max(128)
      .regex(/^[A-Za-z_][A-Za-z0-9_]*$/)
      .describe('The variable’s name.'),
    value: z.string().max(4096).optional().describe('Its value. Every viewer of the zone can read it.'),
    valueFrom: z
      .object({
        secretKeyRef: z
          .object({
            name: objectName.describe('The Secret’s name.'),
            key: z.string().min(1).max(253).describe('The key in it.'),
          })
          .describe('A Secret in the hook’s `namespace`, at the cluster where it runs.'),
      })
      .optional()
      .describe('Where its value comes from.'),
  })
  .meta(
    cel(
      { rule: '!(has(self.value) && has(self.valueFrom))', message: 'Give value or valueFrom, not both.' },
      {
        rule: "!self.name.startsWith('SR_')",
        message: 'Names that begin with SR_ carry the operation’s facts. Choose another.',
      },
    ),
  );

const job = z.object({
  image: z.string().min(1).max(512).regex(/^\S+$/).describe('The container image.'),
  command: words.optional().describe('The program and its arguments. The image’s entry point, if omitted.'),
  args: words.optional().describe('Further arguments.'),
  env: z.array(variable).max(64).meta(keyedBy('name')).optional().describe('Variables of your own.'),
  serviceAccountName: objectName
    .optional()
    .describe('A ServiceAccount in `namespace`. Without one, and in a drill’s namespace, it gets no token.'),
  imagePullSecret: objectName.optional().describe('A Secret in `namespace` to pull the image with.'),
  runAsUser: z
    .int()
    .min(1)
    .max(2_147_483_647)
    .optional()
    .describe('A hook never runs as root. Set this for an image that would; OpenShift chooses by itself.'),
  cpu: quantity.default('100m').describe('The CPU that it requests.'),
  memory: quantity.default('256Mi').describe('The memory that it requests, and is limited to.'),
});

const inDrills = "(has(self.runOn) ? 'drill' in self.runOn : self.point == 'VerifyDrill')";

const spec = z
  .object({
    protectionGroupRef: groupRef,
    point: point.describe('When it runs. The hooks of one point run one after another, by name.'),
    bootBatch: bootBatch.optional().describe('The batch that it runs before or after. Each, if omitted.'),
    runOn: z
      .array(z.enum(HOOK_OCCASIONS))
      .min(1)
      .max(HOOK_OCCASIONS.length)
      .optional()
      .describe('If omitted, drills for VerifyDrill, and for any other point failovers and never drills.'),
    site: site
      .default('Target')
      .describe('Where it runs. In a drill, Target is the isolated namespace, beside the copies.'),
    namespace: namespaceName
      .default(DEFAULT_HOOK_NAMESPACE)
      .describe(
        'The Job’s namespace at that cluster. The hook’s author must be allowed to create Jobs there.',
      ),
    job: job.describe('Its one container. Exit code 0 is success.'),
    timeout: z
      .string()
      .max(32)
      .regex(DURATION_PATTERN)
      .default('5m')
      .describe('How long it gets, the image pull included, as a Go duration from 1s to 1h.'),
    onFailure: onFailure
      .default('Fail')
      .describe(
        'Fail fails the operation and skips its later hooks. Past the point of no return, every VM still starts.',
      ),
    logLines: z
      .int()
      .min(0)
      .max(50)
      .default(20)
      .describe('How many last lines of its log go in the operation’s status, which every viewer can read.'),
    suspend: z.boolean().default(false).describe('Skips it, and ends a run that is under way.'),
  })
  .meta(
    cel(
      {
        rule: "!has(self.bootBatch) || self.point in ['BeforeBootBatch', 'AfterBootBatch']",
        message: 'Only BeforeBootBatch and AfterBootBatch have a batch. Remove bootBatch.',
        fieldPath: '.bootBatch',
      },
      {
        rule: "self.point != 'VerifyDrill' || !has(self.runOn) || self.runOn.all(it, it == 'drill')",
        message: 'Only a drill has the point VerifyDrill. Remove runOn, or use AfterCompletion.',
        fieldPath: '.runOn',
      },
      {
        rule: `!${inDrills} || self.point != 'BeforeSourceStop'`,
        message: 'A drill never stops the source. Remove drill from runOn.',
        fieldPath: '.runOn',
      },
      {
        rule: `!${inDrills} || self.site != 'Source'`,
        message: 'A drill runs nothing at the production site. Set site to Target or Quorum.',
        fieldPath: '.site',
      },
    ),
  );
export type HookSpec = z.infer<typeof spec>;

/** The operations that a hook takes part in. */
export function hookOccasions({ point, runOn }: Pick<HookSpec, 'point' | 'runOn'>): HookOccasion[] {
  return runOn ?? (point === 'VerifyDrill' ? ['drill'] : ['planned', 'unplanned']);
}

const hookResult = z.object({
  name: z.string().describe('The Hook, which may have been changed or deleted since.'),
  point: point.describe('When it runs.'),
  bootBatch: bootBatch.optional().describe('The batch that it runs before or after.'),
  site: site.describe('Where it runs.'),
  cluster: hookCluster.describe('Which cluster that is.'),
  onFailure: onFailure.describe('What its failure does to the operation.'),
  timeoutSeconds: z.number().describe('How long it gets.'),
  state: z
    .enum(['Pending', 'Running', 'Succeeded', 'Failed', 'Skipped', 'Cancelled'])
    .describe('Skipped is passed over, as at a lost site. Cancelled was ended while it ran.'),
  reason: z
    .string()
    .optional()
    .describe('Why it did not succeed, as one CamelCase word, such as ExitCode, TimedOut or SiteLost.'),
  message: z.string().optional().describe('What it is waiting for, or how it ended.'),
  author: z.string().optional().describe('The user whose rights it ran with.'),
  image: z.string().optional().describe('The image that it ran.'),
  job: z
    .object({
      namespace: z.string().describe('The Job’s namespace.'),
      name: z.string().describe('Its name.'),
      uid: z.string().describe('Its uid. No other Job is ever started for this entry.'),
    })
    .optional()
    .describe('Its Job, which is deleted once the result is stored.'),
  startedAt: timestamp.optional().describe('When its turn came.'),
  completedAt: timestamp.optional().describe('When it was seen to end.'),
  exitCode: z.int().min(-2_147_483_648).max(2_147_483_647).optional().describe('Its container’s exit code.'),
  log: z.array(z.string()).optional().describe('Its last lines of output: 2 KiB at most.'),
});
export type HookResult = z.infer<typeof hookResult>;

/** What a failover or a drill stores so that its report needs nothing else. */
export const reportedStatus = {
  hooks: z.array(hookResult).optional().describe('Each run of a hook, in order. Absent with no hooks.'),
  recoveryTimeTargetSeconds: count.optional().describe('The group’s target, as it stood at the start.'),
  clusterNames: z
    .object({
      cluster1: z.string().describe('The name of cluster1.'),
      cluster2: z.string().describe('The name of cluster2.'),
    })
    .optional()
    .describe('What the sites were called at the start.'),
};

export const Hook = defineKind({
  kind: 'Hook',
  plural: 'hooks',
  namespaced: true,
  category: 'entity',
  chart: 'quorum-control-plane',
  description: 'A Job that runs at a named point of a group’s failovers or drills, with its author’s rights.',
  spec,
  status: z.object({
    ...commonStatus,
    author: z.string().optional().describe('Who last changed the spec, as stamped at admission.'),
    message: z.string().optional().describe('Whether it could run now, or what it lacks.'),
  }),
  columns: [
    { name: 'Group', jsonPath: '.spec.protectionGroupRef.name' },
    { name: 'Point', jsonPath: '.spec.point' },
    { name: 'Site', jsonPath: '.spec.site' },
    { name: 'On Failure', jsonPath: '.spec.onFailure' },
    { name: 'Ready', jsonPath: '.status.conditions[?(@.type=="Ready")].status' },
    { name: 'Author', jsonPath: '.status.author', wide: true },
    { name: 'Message', jsonPath: '.status.message', wide: true },
  ],
});
export type Hook = ObjectOf<typeof Hook>;
