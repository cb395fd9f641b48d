// A re-seed's shell, reduced to the order of its writes. It leaves out the second look at the active copy just
// before the old one goes, so nothing here rests on that.
import { otherCluster } from '@site-recovery/api';
import { newSite, NOW, spend, type Move, type Rules, type Scenario, type World } from './world';

const BY = 'reseed';
const PAIRING = 1;

function begin(rules: Rules, world: World) {
  const vm = world.vms[0]!;
  if (!vm.record || !spend(world, 'reseeds')) return false;
  vm.record = rules.touch(vm.record, NOW);
  return (world.reseed = {
    site: otherCluster(vm.record.owner),
    revision: vm.record.revision,
    state: 'open',
  });
}

function unpair(rules: Rules, { reseed, vms }: World) {
  const vm = vms[0]!;
  if (reseed?.state !== 'open' || !vm.record) return false;
  const { report } = vm[otherCluster(reseed.site)];
  if (report.observedRevision < reseed.revision || !rules.isGoodSource(report)) return false;
  vm.record = rules.giveUpCopy(vm.record, { site: reseed.site, by: BY, pairing: PAIRING }, NOW);
  return vm.record.reseeding && (reseed.state = 'unpaired');
}

function callOff(rules: Rules, world: World) {
  const vm = world.vms[0]!;
  if (!vm.record || !world.reseed || !['open', 'unpaired'].includes(world.reseed.state)) return false;
  vm.record = rules.callOffReseed(vm.record, BY, NOW);
  world.reseed = undefined;
  return true;
}

function replace(world: World) {
  const { reseed } = world;
  const vm = world.vms[0]!;
  if (reseed?.state !== 'unpaired' || !world.power[reseed.site]) return false;
  // A re-seed ends if a rebuilt record does not show it. No other scenario rests on that look.
  if ('lostRecords' in world.budget && !vm.record?.reseeding) return false;
  const { site } = reseed;
  world.gaveUpNeededCopy =
    vm.record.owner === site || (vm[site].complete && !vm[otherCluster(site)].complete);
  vm[site] = {
    ...newSite(vm.record, site),
    ...{ role: 'Secondary', connection: 'Connecting', disk: 'Inconsistent', peerDisk: 'DUnknown' },
    ...{ ledger: { incarnation: `${site}-reseeded` }, history: { hasData: false }, complete: false },
    report: {},
    pairing: PAIRING,
  };
  return (reseed.state = 'replaced');
}

/** The old copy returns with blank metadata, and with its data as a way back. */
function goBack(rules: Rules, { reseed, vms, power }: World) {
  const vm = vms[0]!;
  if (reseed?.state !== 'replaced' || !power[reseed.site] || vm.record?.reseeding?.by !== BY) return false;
  if (vm[reseed.site].disk !== 'Inconsistent') return false;
  vm.record = rules.amendReseed(vm.record, BY, { pairing: PAIRING + 1 }, NOW);
  const history = { hasData: false, restorable: true };
  Object.assign(vm[reseed.site], {
    history,
    pairing: PAIRING + 1,
    connection: 'Connecting',
    peerDisk: 'DUnknown',
  });
  return (reseed.state = 'resumed');
}

function end(rules: Rules, { reseed, vms }: World) {
  const vm = vms[0]!;
  if (!reseed || !vm.record) return false;
  const { pairing, report } = vm[reseed.site];
  return (vm.record = rules.endReseed(vm.record, { pairing, usable: report.usable }, NOW));
}

export function reseedMoves(rules: Rules, { budget, consents }: Scenario): Move[] {
  if (!budget.reseeds) return [];
  return [
    ['a re-seed begins', (world) => begin(rules, world)],
    ['the re-seed unpairs the record', (world) => unpair(rules, world)],
    ['the re-seed is called off', (world) => callOff(rules, world)],
    ['the old copy is replaced by a blank one', replace],
    ['the re-seed goes back to the old copy', (world) => consents && goBack(rules, world)],
    ['the witness looks at the new copy', (world) => end(rules, world)],
  ];
}
