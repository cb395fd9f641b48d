export { vmManifest, waitFor, type VmOptions } from '@site-recovery/sandbox';
export { Estate } from './estate';
export { isTrue } from './objects';
export { onRealKubeVirt, SHORT_DEADLINE_SECONDS, useEstate } from './use-estate';
export { Zone } from './zone';
