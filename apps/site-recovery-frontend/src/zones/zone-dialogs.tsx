import { Checkbox, Form } from '@patternfly/react-core';
import type { ProtectionZone, ZoneCluster } from '@site-recovery/api';
import { useMutation } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { routes } from '../client/routes';
import { useTRPC } from '../client/trpc';
import { ConfirmDialog } from '../components/confirm-dialog';
import { useToast } from '../components/toasts';
import { EncryptionField } from './encryption';
import type { KubeconfigChoice } from './kubeconfig';
import { KubeconfigField } from './kubeconfig-field';
import { TextField } from './text-field';
import { displayNameProblem, resyncRateProblem } from './wizard/draft';
import { refOf, titleOf } from './zone-state';

export interface DialogProps {
  zone: ProtectionZone;
  disabledBecause: string | undefined;
  onClose: () => void;
}

export function EditDialog({ zone, disabledBecause, onClose }: DialogProps): ReactNode {
  const [generation] = useState(zone.metadata.generation ?? 1);
  const [displayName, setDisplayName] = useState(zone.spec.displayName ?? '');
  const [rate, setRate] = useState(zone.spec.maxResyncRate ?? '');
  const wasEncrypted = zone.spec.encryption?.mode !== 'Disabled';
  const [isEncrypted, setIsEncrypted] = useState(wasEncrypted);
  const update = useMutation(useTRPC().zones.update.mutationOptions({ onSuccess: onClose }));
  const mode = isEncrypted ? ('WireGuard' as const) : ('Disabled' as const);
  const encryption = isEncrypted === wasEncrypted ? undefined : { mode };
  const changes = { displayName: displayName.trim() || null, maxResyncRate: rate.trim() || null, encryption };
  return (
    <ConfirmDialog
      title="Edit zone"
      confirmLabel="Save"
      disabledBecause={disabledBecause ?? displayNameProblem(displayName) ?? resyncRateProblem(rate)}
      mutation={update}
      onConfirm={() => update.mutate({ ...refOf(zone), generation, ...changes })}
      onClose={onClose}
    >
      <Form onSubmit={(event) => event.preventDefault()}>
        <TextField
          label="Display name"
          placeholder={zone.metadata.name}
          value={displayName}
          problem={displayNameProblem(displayName)}
          onChange={setDisplayName}
        />
        <TextField
          label="Resync rate limit"
          help="The most that one disk copies per second while it catches up, such as 100Mi."
          value={rate}
          problem={resyncRateProblem(rate)}
          onChange={setRate}
        />
        <EncryptionField isEncrypted={isEncrypted} onChange={setIsEncrypted} />
      </Form>
    </ConfirmDialog>
  );
}

export function KubeconfigDialog({
  zone,
  site,
  disabledBecause,
  onClose,
}: DialogProps & { site: ZoneCluster }): ReactNode {
  const toast = useToast();
  const [credentials, setCredentials] = useState<KubeconfigChoice>({ kubeconfig: '' });
  const [isNewCluster, setIsNewCluster] = useState(false);
  const { reachable, replacementUID } =
    zone.status?.clusters?.find(({ clusterID }) => clusterID === site.clusterID) ?? {};
  const isLost = reachable === false || replacementUID !== undefined;
  const replace = useMutation(
    useTRPC().zones.replaceKubeconfig.mutationOptions({
      // The cache would keep the kubeconfig after the dialog has closed.
      gcTime: 0,
      onSuccess: () => {
        toast({ variant: 'success', title: `${site.name} has its new kubeconfig` });
        onClose();
      },
    }),
  );
  return (
    <ConfirmDialog
      title={`Replace the kubeconfig of ${site.name}`}
      confirmLabel="Test and replace"
      disabledBecause={
        disabledBecause ?? (credentials.kubeconfig.trim() ? undefined : 'Paste or upload a kubeconfig first.')
      }
      mutation={replace}
      onConfirm={() =>
        replace.mutate({ ...refOf(zone), clusterID: site.clusterID, isNewCluster, ...credentials })
      }
      onClose={onClose}
    >
      <p>
        The present one stays unless the new one works{!isNewCluster && ' and leads to the same cluster'}. No
        VM restarts.
      </p>
      <Form onSubmit={(event) => event.preventDefault()}>
        <KubeconfigField value={credentials} onChange={setCredentials} />
        {isLost && (
          <Checkbox
            id="is-new-cluster"
            label={`${site.name} is lost for good, and this is a new, empty cluster`}
            description="The lost cluster’s kubeconfig is overwritten. Nothing is installed until you confirm the rebuild."
            isChecked={isNewCluster}
            onChange={(_event, checked) => setIsNewCluster(checked)}
          />
        )}
      </Form>
    </ConfirmDialog>
  );
}

export function DeleteDialog({ zone, disabledBecause, onClose }: DialogProps): ReactNode {
  const router = useRouter();
  const toast = useToast();
  const remove = useMutation(
    useTRPC().zones.delete.mutationOptions({
      onSuccess: () => {
        toast({ variant: 'success', title: `${titleOf(zone)} is being deleted` });
        router.replace(routes.zones);
      },
    }),
  );
  return (
    <ConfirmDialog
      title={`Delete ${titleOf(zone)}?`}
      confirmLabel="Delete zone"
      isDanger
      typeToConfirm={zone.metadata.name}
      disabledBecause={disabledBecause}
      mutation={remove}
      onConfirm={() => remove.mutate(refOf(zone))}
      onClose={onClose}
    >
      <p>
        Site Recovery is removed from {zone.spec.clusters.map(({ name }) => name).join(' and ')}, unless
        another zone uses it there. VMs and their disks stay as they are.
      </p>
      <p>The zone’s settings go with it, and so do kubeconfigs that were given through the console.</p>
    </ConfirmDialog>
  );
}

export function AbandonSiteDialog({
  zone,
  site,
  disabledBecause,
  onClose,
}: DialogProps & { site: ZoneCluster }): ReactNode {
  const abandon = useMutation(useTRPC().zones.abandonSite.mutationOptions({ onSuccess: onClose }));
  return (
    <ConfirmDialog
      title={`Give up ${site.name}?`}
      confirmLabel="Give up the site"
      isDanger
      typeToConfirm={site.name}
      disabledBecause={disabledBecause}
      mutation={abandon}
      onConfirm={() => abandon.mutate({ ...refOf(zone), site: site.clusterID })}
      onClose={onClose}
    >
      <p>
        The deletion stops waiting for {site.name}. If that cluster ever returns, what the zone installed
        there is yours to remove.
      </p>
    </ConfirmDialog>
  );
}
