import { z } from 'zod';
import { clusterId, count, timestamp, type ClusterId } from './fields';

export const ticket = z.object({
  incarnation: z.string().max(64).describe('A random id, new whenever the node’s state is new.'),
  number: count.describe('Rises with each request of that incarnation.'),
});
/** Names one request of one node to write alone. */
export type Ticket = z.infer<typeof ticket>;

export function sameTicket(a: Ticket | undefined, b: Ticket | undefined): boolean {
  return a !== undefined && a.incarnation === b?.incarnation && a.number === b.number;
}

/** Whether releasing `released` also closes `open`. */
export function closes(released: Ticket | undefined, open: Ticket): boolean {
  return released?.incarnation === open.incarnation && released.number >= open.number;
}

const siteLedger = z.object({
  granted: ticket.optional().describe('The newest request that was granted.'),
  released: ticket.optional().describe('The newest request that the site gave back, once in sync again.'),
});

export const witnessRecord = z.object({
  revision: count.describe('Rises with every change, and is copied to both sites.'),
  owner: clusterId.describe('The only site that may be granted leave to write alone.'),
  epoch: count.describe('Rises with every change of owner.'),
  cluster1: siteLedger.describe('The grants of cluster1.'),
  cluster2: siteLedger.describe('The grants of cluster2.'),
  unpairedSince: timestamp
    .optional()
    .describe('Since when the other site’s copy may be behind, if that is known.'),
  heldBy: z
    .string()
    .optional()
    .describe('The uid of the operation that holds it. A held record grants nothing.'),
  demotedBy: z.string().optional().describe('The uid of whatever has told the owner to demote.'),
  movedBy: z.string().optional().describe('The uid of the failover that began this epoch.'),
  acceptDataLoss: z
    .boolean()
    .optional()
    .describe('Until it has promoted, the owner may force an Outdated disk or go back to a snapshot.'),
  reseeding: z
    .object({
      site: clusterId.describe('The site whose copy is given up.'),
      pairing: count.describe('The number of the copy that replaces it.'),
      by: z.string().describe('The uid of the operation. Empty in a record that was rebuilt.'),
      canGoBack: z
        .boolean()
        .optional()
        .describe('A failover with acceptDataLoss can have the old copy back.'),
    })
    .optional()
    .describe('Until that site has a whole new copy, the record is not paired and nothing moves there.'),
  awaiting: clusterId
    .optional()
    .describe(
      'The site that a rebuild could not read. Until it can, the record is not paired and grants nothing.',
    ),
});
export type WitnessRecord = z.infer<typeof witnessRecord>;

export function hasOpenGrant(record: WitnessRecord, site: ClusterId): boolean {
  const { granted, released } = record[site];
  return granted !== undefined && !closes(released, granted);
}

/** True when the other site is known to hold every write that the owner acknowledged. */
export function isPaired(record: WitnessRecord): boolean {
  return !record.awaiting && !record.reseeding && !hasOpenGrant(record, record.owner);
}
