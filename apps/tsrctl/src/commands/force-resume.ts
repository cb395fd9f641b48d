import { DRBDResource, sameTicket } from '@site-recovery/api';
import { keyOf, sleep, type Client } from '@site-recovery/kube';
import { Command } from 'commander';
import { action, examples, note, say, type Session } from '../cli';

const MAX_REASON_LENGTH = 1024;
const RESUME_TIMEOUT_MS = 60_000;
const POLL_MS = 250;

const WARNING = `These VMs will write with no replica, and without the witness knowing.
DO NOT fail them over or promote the other site until the quorum cluster has heard from this one:
the other copy still looks current there, and every write from now on would be lost.`;

interface ForceResumeOptions {
  /** None means every waiting VM in the namespace, or with no namespace, in the cluster. */
  vms: string[];
  namespace?: string;
  reason: string;
}

/** Frozen, or unable to promote after a reboot: either way it has asked the witness and has no answer. */
function isWaiting({ spec, status }: DRBDResource): boolean {
  const { request, released, frozen, role } = status?.replica ?? {};
  const unanswered =
    request !== undefined && !sameTicket(spec.grant, request) && !sameTicket(released, request);
  return (
    spec.owner === spec.site &&
    spec.role === 'Primary' &&
    unanswered &&
    (frozen === true || role !== 'Primary')
  );
}

async function findWaiting(client: Client, { vms, namespace }: ForceResumeOptions): Promise<DRBDResource[]> {
  const resources = await client.list(DRBDResource, { namespace });
  if (vms.length === 0) return resources.filter(isWaiting);
  return vms.map((vm) => {
    const name = `${namespace ?? ''}/${vm}`;
    const resource = resources.find(({ spec }) => spec.virtualMachineName === vm);
    if (!resource)
      throw new Error(`${name} is not a protected VM of this cluster. See \`kubectl get drbdresources -A\`.`);
    if (resource.spec.owner !== resource.spec.site) {
      throw new Error(
        `${name} belongs to ${resource.spec.owner}, so it must not write here. Fail it back instead.`,
      );
    }
    if (!isWaiting(resource))
      throw new Error(`${name} is not waiting for the witness, so there is nothing to resume.`);
    return resource;
  });
}

async function awaitResumed(client: Client, resource: DRBDResource): Promise<void> {
  const deadline = performance.now() + RESUME_TIMEOUT_MS;
  for (;;) {
    const replica = (await client.get(DRBDResource, resource))?.status?.replica;
    if (replica?.role === 'Primary' && !replica.frozen) {
      say(`${keyOf(resource)} is writing again.`);
      return;
    }
    if (performance.now() > deadline) {
      const cause = replica?.problem ?? 'its node agent has not answered';
      throw new Error(
        `${keyOf(resource)} has not resumed yet: ${cause}. The override stands, and may still take effect.`,
      );
    }
    await sleep(POLL_MS);
  }
}

/** The emergency override. It answers the one request that each VM waits on, and no later one. */
async function forceResume(session: Session, options: ForceResumeOptions): Promise<void> {
  const reason = options.reason.trim();
  if (reason === '' || reason.length > MAX_REASON_LENGTH) {
    throw new Error(`--reason must say why, in 1 to ${MAX_REASON_LENGTH} characters.`);
  }
  const { client } = session;
  const waiting = await findWaiting(client, options);
  if (waiting.length === 0)
    throw new Error('No VM here is waiting for the witness, so there is nothing to resume.');

  note(`${waiting.map((resource) => `  ${keyOf(resource)}`).join('\n')}\n${WARNING}`);
  await session.confirm('Are you sure that they do not run at the other site?');
  for (const resource of waiting) {
    const { incarnation, number } = resource.status?.replica?.request ?? {};
    await client.patch(DRBDResource, resource, { spec: { override: { incarnation, number, reason } } });
  }
  await Promise.all(waiting.map((resource) => awaitResumed(client, resource)));
}

interface Flags {
  all?: boolean;
  allNamespaces?: boolean;
  reason: string;
}

export function forceResumeCommand(): Command {
  return new Command('force-resume')
    .description(
      'let frozen VMs write again when both the other site and the quorum cluster are out of reach',
    )
    .argument('[vm...]', 'the VMs, by name')
    .option('-n, --namespace <namespace>', 'their namespace')
    .option('--all', 'every waiting VM in that namespace')
    .option('-A, --all-namespaces', 'every waiting VM in the cluster')
    .requiredOption('--reason <text>', 'why; it is kept in an RPOEvent')
    .addHelpText(
      'after',
      examples({
        'Run it against the workload cluster where the VMs are frozen':
          'tsrctl --context cluster1 force-resume -n shop db-1 --reason "WAN down, site 2 confirmed idle"',
      }),
    )
    .action(
      action(async (session, vms: string[], { all, allNamespaces, reason }: Flags) => {
        const { namespace } = session.flags;
        const choices = [vms.length > 0 && namespace, all && namespace, allNamespaces].filter(Boolean);
        if (choices.length !== 1 || (allNamespaces && (vms.length > 0 || namespace))) {
          throw new Error('Say which VMs: `-n NAMESPACE VM...`, `-n NAMESPACE --all`, or `-A`.');
        }
        await forceResume(session, { vms, namespace, reason });
      }),
    );
}
