import { Alert, AlertActionLink } from '@patternfly/react-core';
import type { ReactNode } from 'react';

interface OutdatedAlertProps {
  title: string;
  className?: string;
  onStartAgain: () => void;
}

/** Says that someone else has saved the object that a form is editing. */
export function OutdatedAlert({ onStartAgain, ...props }: OutdatedAlertProps): ReactNode {
  return (
    <Alert
      isInline
      isLiveRegion
      variant="warning"
      component="h2"
      actionLinks={<AlertActionLink onClick={onStartAgain}>Start again from their version</AlertActionLink>}
      {...props}
    >
      Saving yours would undo their change.
    </Alert>
  );
}
