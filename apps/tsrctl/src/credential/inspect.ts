import { CredentialAnnotations, ZONE_RULES, zoneAccountUser, type ClusterId } from '@site-recovery/api';
import {
  ConnectionError,
  describeRights,
  errorMessage,
  expiryOf,
  isForbidden,
  isUnauthorized,
  missingRights,
  SelfSubjectReview,
  type Client,
  type Right,
} from '@site-recovery/kube';
import { clientOf } from '../cli/connection';
import { clusterUid } from '../sites/identity';
import { readStored } from './stored';
import { pinnedUid, type Slot } from './target';

type CredentialState =
  | 'Working'
  | 'MissingRights'
  | 'Expired'
  | 'Rejected'
  | 'Untrusted'
  | 'Unreachable'
  | 'WrongCluster'
  | 'Invalid';

/** It holds nothing secret. */
export interface Inspection {
  site: ClusterId;
  secret: string;
  state: CredentialState;
  problem?: string;
  server?: string;
  verifiesServer?: boolean;
  user?: string;
  /** Whether it is the account that `zone-credential` makes. */
  dedicated?: boolean;
  issuedAt?: string;
  expires?: string;
  missingRights?: Right[];
}

function stateAfter(error: unknown, expires: string): Pick<Inspection, 'state' | 'problem'> {
  const problem = `${errorMessage(error).replace(/\.$/, '')}.`;
  if (Date.parse(expires) < Date.now()) return { state: 'Expired', problem: `It expired at ${expires}.` };
  if (isUnauthorized(error))
    return { state: 'Rejected', problem: 'The cluster rejects it: it has expired or was revoked.' };
  if (isForbidden(error)) return { state: 'MissingRights', problem };
  return {
    state: error instanceof ConnectionError && /certificate/i.test(problem) ? 'Untrusted' : 'Unreachable',
    problem,
  };
}

/** Tries a zone's credential from this machine. The client is given if it leads to the right cluster. */
export async function inspectCredential(
  quorum: Client,
  slot: Slot,
): Promise<{ inspection: Inspection; client?: Client }> {
  const { secret, credentials, problem } = await readStored(quorum, slot.namespace, slot.ref);
  const where = { site: slot.id, secret: slot.ref.name };
  if (!credentials) {
    return {
      inspection: {
        ...where,
        state: 'Invalid',
        problem: secret ? problem : `There is no Secret ${slot.ref.name} in ${slot.namespace}.`,
      },
    };
  }
  const known = {
    ...where,
    server: credentials.server,
    verifiesServer: credentials.tls?.rejectUnauthorized,
    expires: expiryOf(credentials),
  };
  const client = clientOf(credentials);
  try {
    const uid = await clusterUid(client);
    if (uid !== (pinnedUid(slot) ?? uid)) {
      return {
        inspection: {
          ...known,
          state: 'WrongCluster',
          problem: 'It leads to another cluster than the one the zone was installed on.',
        },
      };
    }
    const [review, missing] = await Promise.all([
      client.create(SelfSubjectReview, {}),
      missingRights(client, ZONE_RULES),
    ]);
    const user = review.status?.userInfo?.username;
    const dedicated = user === zoneAccountUser(slot.namespace);
    const issuedAt = dedicated ? secret?.metadata.annotations?.[CredentialAnnotations.issuedAt] : undefined;
    const verdict: Pick<Inspection, 'state' | 'problem'> =
      missing.length === 0
        ? { state: 'Working' }
        : { state: 'MissingRights', problem: `It may not ${describeRights(missing)}.` };
    return {
      client,
      inspection: { ...known, ...verdict, user, dedicated, issuedAt, missingRights: missing },
    };
  } catch (error) {
    return { inspection: { ...known, ...stateAfter(error, known.expires) } };
  }
}
