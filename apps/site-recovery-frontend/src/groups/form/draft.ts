import {
  groupMember,
  MAX_GROUP_SIZE,
  objectName,
  vmKey,
  type GroupMember,
  type VmRef,
} from '@site-recovery/api';

export const MAX_BOOT_BATCH = 1000;

export function nameProblem(name: string, taken: string[], noun = 'group'): string | undefined {
  if (name === '') return `Give the ${noun} a name.`;
  if (!objectName.safeParse(name).success)
    return 'A name has up to 253 lower-case letters, digits, hyphens and dots, and begins and ends with a letter or digit.';
  return taken.includes(name)
    ? `This zone already has a ${noun} named ${name}. Choose another name.`
    : undefined;
}

export function hasValidBatch({ bootBatch }: GroupMember): boolean {
  return groupMember.shape.bootBatch.safeParse(bootBatch).success;
}

export function membersProblem(members: GroupMember[]): string | undefined {
  if (members.length === 0) return 'Select at least one virtual machine.';
  if (members.length > MAX_GROUP_SIZE)
    return `A group holds at most ${MAX_GROUP_SIZE} VMs, and ${members.length} are selected. Split them between groups.`;
  const misplaced = members.find((member) => !hasValidBatch(member));
  return misplaced && `Give ${vmKey(misplaced)} a boot batch from 1 to ${MAX_BOOT_BATCH}.`;
}

/** The members once `keys` are selected. Those that stay keep their place and settings. */
export function withSelection(
  members: GroupMember[],
  keys: ReadonlySet<string>,
  candidates: VmRef[],
): GroupMember[] {
  const present = new Set(members.map(vmKey));
  const added = candidates.filter((vm) => keys.has(vmKey(vm)) && !present.has(vmKey(vm)));
  return [
    ...members.filter((member) => keys.has(vmKey(member))),
    ...added.map((vm) => groupMember.parse(vm)),
  ];
}
