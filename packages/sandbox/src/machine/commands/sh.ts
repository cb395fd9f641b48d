import { dmsetup } from './dmsetup';
import { notSimulated, type Program } from './program';

/** The one script that the agent runs, which opens gates after a time unless a file has gone. */
export const sh: Program = async (kernel, args, output) => {
  const [flag, , name, seconds, file = '', ...gates] = args;
  if (flag !== '-c' || name !== 'gate-keeper') throw notSimulated(2, `sh ${args.join(' ')}`);
  output.print('posted');
  await kernel.timers.sleep(Number(seconds) * 1000);
  // It has left the container's cgroup, so it does not end with the agent.
  if (!kernel.files.find(file)) return;
  for (const gate of gates.filter((name) => kernel.mapper.linear.has(name))) {
    await dmsetup(kernel, ['resume', '--noudevsync', gate], output);
  }
};
