// One slip must not cost a VM or its data. `pnpm test:kubevirt` runs this same file on KubeVirt's own programs.
import { beforeAll, describe } from 'vitest';
import { Subject } from '../kubevirt-faults/actions';
import { registerDeletions, registerRefusals } from '../safeguards/deletions';
import { registerDrains, registerUnwatchedEviction } from '../safeguards/drains';
import { registerOwners } from '../safeguards/owners';
import { registerRestarts, registerTurns } from '../safeguards/restarts';
import { useEstate, type Zone } from '../support';

const estate = useEstate();
estate.intervalMs = 250;
let zone: Zone;
const subject = (name: string) => new Subject(estate, zone, name);

beforeAll(async () => {
  zone = await estate.createZone();
});

describe.concurrent('side by side', () => {
  registerOwners(subject);
  registerRestarts(subject);
  registerDrains(subject);
});

describe('with the zone to themselves', () => {
  registerUnwatchedEviction(subject);
  registerTurns(subject);
  registerRefusals(subject);
  registerDeletions(subject);
});
