import { useEstate } from '../support';
import { registerInstalling } from './zone/installing';
import { registerMaintaining } from './zone/maintaining';
import { registerRemoving } from './zone/removing';

// One zone's life, from its first Secret to its removal. Each test starts where the one before ended.
const estate = useEstate();

registerInstalling(estate);
registerMaintaining(estate);
registerRemoving(estate);
