import type { ResourceType } from '@site-recovery/kube';
import type { Manifest } from './manifest';

/** A kind that is read with every field kept. */
export type Kind = ResourceType<Manifest>;

export function kindAt(apiVersion: string, kind: string, plural: string, namespaced = false): Kind {
  return { apiVersion, kind, plural, namespaced };
}

const ADMISSION = 'admissionregistration.k8s.io/v1';

/** A policy comes before its binding. */
export const POLICY_KINDS = [
  kindAt(ADMISSION, 'ValidatingAdmissionPolicy', 'validatingadmissionpolicies'),
  kindAt(ADMISSION, 'ValidatingAdmissionPolicyBinding', 'validatingadmissionpolicybindings'),
];

export const SecurityContextConstraints = kindAt(
  'security.openshift.io/v1',
  'SecurityContextConstraints',
  'securitycontextconstraints',
);
