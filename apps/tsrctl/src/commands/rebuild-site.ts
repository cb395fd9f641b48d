import { SiteRebuild, vmKey } from '@site-recovery/api';
import { Command } from 'commander';
import { action, examples, runOperation, UsageError, waitOption, type Session, type WaitFlags } from '../cli';

const MOST_AT_ONCE = 32;

interface Flags extends WaitFlags {
  uid?: string;
  maxConcurrent?: string;
}

async function rebuildSite(
  session: Session,
  name: string,
  { uid, maxConcurrent, wait }: Flags,
): Promise<void> {
  const atOnce = maxConcurrent === undefined ? undefined : Number(maxConcurrent);
  if (atOnce !== undefined && !(Number.isInteger(atOnce) && atOnce >= 1 && atOnce <= MOST_AT_ONCE))
    throw new UsageError(`--max-concurrent must be a whole number from 1 to ${MOST_AT_ONCE}.`);
  if (uid === undefined && session.flags.yes) {
    throw new UsageError(
      'With --yes, name the new cluster by --uid. Ask that cluster for it: kubectl get namespace kube-system -o jsonpath={.metadata.uid}',
    );
  }
  const cluster = await session.site(name);
  const seen = (await session.zone()).status?.clusters?.find(({ clusterID }) => clusterID === cluster);
  const clusterUID = uid ?? seen?.replacementUID;
  if (clusterUID === undefined) {
    throw new Error(
      `The zone sees no new, empty cluster for ${name}. ${seen?.message ?? 'Put the new cluster’s kubeconfig in its Secret first.'}`,
    );
  }

  await session.confirm(
    `Make the cluster ${clusterUID} this zone’s ${name}, and give up the old one with its copies?`,
  );
  await runOperation(session, SiteRebuild, {
    subject: `rebuild-${cluster}`,
    spec: { cluster, clusterUID, maxConcurrentReseeds: atOnce },
    wait,
    view: {
      details: ({ status }) => ({
        headers: ['VM', 'STATE', 'NODE', 'SYNCED'],
        rows: (status?.vmStatuses ?? []).map((vm) => [
          vmKey(vm),
          vm.state,
          vm.nodeName ?? '',
          `${vm.syncPercent ?? 0}%`,
        ]),
      }),
    },
  });
}

export function rebuildSiteCommand(): Command {
  return new Command('rebuild-site')
    .description('confirm that a new, empty cluster replaces a lost site, and re-seed every VM there')
    .argument('<site>', 'the lost site, by clusterID or name')
    .option(
      '--uid <uid>',
      'the uid of the new cluster’s kube-system namespace (default: the one that the zone sees)',
    )
    .option('--max-concurrent <count>', 'how many VMs sync at once (default: 4)')
    .addOption(waitOption())
    .addHelpText(
      'after',
      examples({
        'Once the zone’s Secret holds the new cluster’s kubeconfig': 'tsrctl rebuild-site cluster1',
      }),
    )
    .action(action(rebuildSite));
}
