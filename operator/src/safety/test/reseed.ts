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
  if (reseed?.state !== 'open') return false;
  const { report } = vm[otherCluster(reseed.site)];
  if (report.observedRevision < reseed.revision || !rules.isGoodSource(report)) return false;
  vm.record = rules.giveUpCopy(vm.record, { site: reseed.site, by: BY, pairing: PAIRING }, NOW);
  return vm.record.reseeding && (reseed.state = 'unpaired');
}

function callOff(rules: Rules, world: World) {
  const vm = world.vms[0]!;
  if (!world.reseed || world.reseed.state === 'replaced') return false;
  vm.record = rules.callOffReseed(vm.record, BY, NOW);
  world.reseed = undefined;
  return true;
}

function replace(world: World) {
  const { reseed } = world;
  const vm = world.vms[0]!;
  if (reseed?.state !== 'unpaired' || !world.power[reseed.site]) return false;
  const { site } = reseed;
  world.gaveUpNeededCopy =
    vm.record.owner === site || (vm[site].complete && !vm[otherCluster(site)].complete);
  vm[site] = {
    ...newSite(vm.record, site),
    ...{ role: 'Secondary', connection: 'Connecting', disk: 'Inconsistent', peerDisk: 'DUnknown' },
    ...{ ledger: { incarnation: `${site}-reseeded` }, history: { hasData: false }, complete: false },
    report: {},
  };
  return (reseed.state = 'replaced');
}

function end(rules: Rules, { reseed, vms }: World) {
  const vm = vms[0]!;
  if (!reseed) return false;
  const pairing = reseed.state === 'replaced' ? PAIRING : undefined;
  return (vm.record = rules.endReseed(vm.record, { pairing, usable: vm[reseed.site].report.usable }, NOW));
}

export function reseedMoves(rules: Rules, { budget }: Scenario): Move[] {
  if (!budget.reseeds) return [];
  return [
    ['a re-seed begins', (world) => begin(rules, world)],
    ['the re-seed unpairs the record', (world) => unpair(rules, world)],
    ['the re-seed is called off', (world) => callOff(rules, world)],
    ['the old copy is replaced by a blank one', replace],
    ['the witness looks at the new copy', (world) => end(rules, world)],
  ];
}
