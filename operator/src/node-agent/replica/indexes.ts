// The agent's cache finds a DRBDResource by the name of its DRBD resource.

/** If it is placed on this node. */
export const BY_RESOURCE = 'resource';
/** Wherever it is placed. */
export const ANYWHERE = 'anywhere';
