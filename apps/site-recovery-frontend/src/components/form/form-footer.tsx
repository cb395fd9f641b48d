import {
  ActionList,
  ActionListGroup,
  ActionListItem,
  Alert,
  PageSection,
  Stack,
} from '@patternfly/react-core';
import type { ReactNode } from 'react';
import { errorMessage } from '../../client/trpc';
import { ActionButton } from '../action-button';
import { LinkButton } from '../link-button';

export interface FormFooterProps {
  /** What the form saves: `group`. */
  noun: string;
  submit: { label: string; disabledBecause: string | undefined; onClick: () => void };
  mutation: { isPending: boolean; isSuccess: boolean; error: unknown };
  cancelHref: string;
}

/** A form page's buttons, and the refusal if there is one. They stay in view. */
export function FormFooter({ noun, submit, mutation, cancelHref }: FormFooterProps): ReactNode {
  const sent = mutation.isPending || mutation.isSuccess;
  return (
    <PageSection stickyOnBreakpoint={{ default: 'bottom' }} isFilled={false}>
      <Stack hasGutter>
        {mutation.error !== null && (
          <Alert isInline isLiveRegion variant="danger" component="h2" title={`The ${noun} was not saved`}>
            {errorMessage(mutation.error)}
          </Alert>
        )}
        <ActionList>
          <ActionListGroup>
            <ActionListItem>
              <ActionButton
                isLoading={sent}
                disabledBecause={sent ? 'The request is on its way.' : submit.disabledBecause}
                onClick={submit.onClick}
              >
                {submit.label}
              </ActionButton>
            </ActionListItem>
            <ActionListItem>
              <LinkButton variant="link" href={cancelHref}>
                Cancel
              </LinkButton>
            </ActionListItem>
          </ActionListGroup>
        </ActionList>
      </Stack>
    </PageSection>
  );
}
