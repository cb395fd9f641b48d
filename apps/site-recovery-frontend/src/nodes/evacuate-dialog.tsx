import { Checkbox, Content, List, ListItem } from '@patternfly/react-core';
import { otherCluster, vmKey, type DrainPreview } from '@site-recovery/api';
import { useState, type ReactNode } from 'react';
import { useZoneNames } from '../client/zones';
import { ConfirmDialog } from '../components/confirm-dialog';
import { countOf, listOf, withLocalTimes } from '../components/format';
import { Status } from '../components/status';
import { useStart } from '../day-two/use-start';

interface EvacuateDialogProps {
  namespace: string;
  preview: DrainPreview;
  refusal: string | undefined;
  onClose: () => void;
}

export function EvacuateDialog({ namespace, preview, refusal, onClose }: EvacuateDialogProps): ReactNode {
  const { cluster, nodeName, groups, ungrouped } = preview;
  const { siteName } = useZoneNames();
  const [leaveUngrouped, setLeaveUngrouped] = useState(false);
  const start = useStart('NodeEvacuation', (client, idempotencyKey) =>
    client.evacuations.create.mutate({ namespace, idempotencyKey, cluster, nodeName, leaveUngrouped }),
  );
  const unready = groups.filter(({ obstacles }) => obstacles.length > 0).map(({ name }) => name);
  const undecided = ungrouped.length > 0 && !leaveUngrouped;
  return (
    <ConfirmDialog
      title={`Evacuate ${nodeName}?`}
      confirmLabel="Evacuate"
      disabledBecause={
        refusal ??
        (unready.length > 0 ? `${listOf(unready)} cannot fail over now.` : undefined) ??
        (undecided ? 'Put every VM in a group, or agree to leave those that are in none.' : undefined)
      }
      {...start}
      onClose={onClose}
    >
      <Content component="p">
        Each group below fails over to {siteName(namespace, otherCluster(cluster))} in a planned way: its VMs
        shut down, and start there with every write. They stay there until you fail them back.
      </Content>
      <List isPlain aria-label="Groups that move">
        {groups.map(({ name, here, elsewhere, obstacles }) => {
          const others = elsewhere.length > 0 ? `, and ${elsewhere.length} on other nodes` : '';
          return (
            <ListItem key={name}>
              <Status
                tone={obstacles.length > 0 ? 'bad' : 'good'}
                text={`${name}: ${countOf(here.length, 'VM')} on this node${others}`}
                detail={withLocalTimes(obstacles.join(' '))}
              />
            </ListItem>
          );
        })}
      </List>
      {ungrouped.length > 0 && (
        <Checkbox
          id="leave-ungrouped"
          label={`Leave ${listOf(ungrouped.map(vmKey))} on the node`}
          description="Only a group can fail over. A drain shuts such a VM down or waits for it, by its eviction strategy."
          isChecked={leaveUngrouped}
          onChange={(_event, checked) => setLeaveUngrouped(checked)}
        />
      )}
    </ConfirmDialog>
  );
}
