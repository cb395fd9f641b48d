// What tsrctl, which makes a zone's credentials, and the zone controller, which renews them, agree on.
import { GROUP } from './names';

/** Not the system namespace, whose Secrets every node agent may read. */
export const CREDENTIALS_NAMESPACE = 'site-recovery-credentials';

export const CREDENTIAL_LIFETIME_SECONDS = 90 * 86_400;

/** How long before a credential's end the zone and `tsrctl doctor` warn of it. */
export const CREDENTIAL_NOTICE_MS = 30 * 86_400_000;

/** A zone has this condition, as False, only while a credential needs someone's attention. */
export const CREDENTIALS_CURRENT = 'CredentialsCurrent';

/** On a zone's Secret, but for the last. */
export const CredentialAnnotations = {
  /** The cluster that its credential was made at. */
  clusterUid: `${GROUP}/cluster-uid`,
  issuedAt: `${GROUP}/issued-at`,
  /** `true` if its token is meant to have no expiry. */
  noExpiry: `${GROUP}/no-expiry`,
  /** On a site's Secret that tokens are bound to: that of the token with no expiry which they replace. */
  replaces: `${GROUP}/replaces`,
} as const;

/** The ServiceAccount at each site. */
export function zoneAccount(zoneNamespace: string): { namespace: string; name: string } {
  return { namespace: CREDENTIALS_NAMESPACE, name: `site-recovery-zone-${zoneNamespace}` };
}

export function zoneAccountUser(zoneNamespace: string): string {
  return `system:serviceaccount:${CREDENTIALS_NAMESPACE}:${zoneAccount(zoneNamespace).name}`;
}
