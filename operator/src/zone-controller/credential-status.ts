// What a zone says of its credentials' ends. None of it keeps the zone from being Available.
import {
  conditionOf,
  CREDENTIAL_NOTICE_MS,
  CredentialAnnotations,
  CREDENTIALS_CURRENT,
  type ConditionUpdate,
  type ZoneClusterStatus,
} from '@site-recovery/api';
import { claimsOf, expiryOf } from '@site-recovery/kube';
import { sentence } from './status';
import type { Site } from './zone-session';

type Credential = Pick<Site, 'cluster' | 'credentials' | 'secret' | 'probe'>;

export function describeCredential({ credentials, probe }: Credential): ZoneClusterStatus['credential'] {
  return {
    expires: credentials ? expiryOf(credentials) : 'unknown',
    boundTo: probe?.facts && claimsOf(credentials)?.secret,
  };
}

function troubleWith(
  { cluster, credentials, secret }: Credential,
  renewalProblem: string | undefined,
  now: Date,
): { reason: string; text: string } | undefined {
  if (!credentials) return undefined;
  const expires = expiryOf(credentials);
  const leftMs = Date.parse(expires) - now.getTime();
  const subject = `The credential for ${cluster.name}`;
  const rotate = `\`tsrctl zone-credential rotate ${cluster.clusterID}\``;
  if (leftMs <= 0) return { reason: 'Expired', text: `${subject} expired at ${expires}. Run ${rotate}.` };
  if (renewalProblem) {
    const text = `${subject} ${expires === 'never' ? 'never expires' : `expires at ${expires}`}, and cannot be renewed: ${sentence(renewalProblem)} Run ${rotate}.`;
    return { reason: 'NotRenewed', text };
  }
  if (leftMs < CREDENTIAL_NOTICE_MS) {
    const text = `${subject} expires at ${expires}. After that, nothing can fail over to that site, and its VMs freeze if they lose their standby. Run ${rotate} once the site answers.`;
    return { reason: 'ExpiresSoon', text };
  }
  if (expires !== 'never' || secret?.metadata.annotations?.[CredentialAnnotations.noExpiry] === 'true')
    return undefined;
  return {
    reason: 'NeverExpires',
    text: `${subject} never expires. Run ${rotate} for one that does, and is renewed.`,
  };
}

export function credentialWarning<S extends Credential>(
  sites: S[],
  renewalProblemOf: (site: S) => string | undefined,
  now: Date,
): ConditionUpdate | undefined {
  const troubles = sites.flatMap((site) => troubleWith(site, renewalProblemOf(site), now) ?? []);
  const worst = troubles.find(({ reason }) => reason !== 'NeverExpires') ?? troubles[0];
  return (
    worst && conditionOf(CREDENTIALS_CURRENT, false, worst.reason, troubles.map(({ text }) => text).join(' '))
  );
}
