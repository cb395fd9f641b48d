import { runHelper } from './helper';
import type { DrbdModule } from './module';
import { requestRefusal } from './states';

/** The steps that make a resource with no volumes, whose peer does not exist. Each needs the one before. */
const STEPS = [
  'new-resource 0',
  'new-peer 1 --_name=nobody',
  'new-path 1 ipv4:127.0.0.1:0 ipv4:127.0.0.2:0',
  'connect 1',
];

const stepOf = ([command, , ...rest]: string[]): number => STEPS.indexOf([command, ...rest].join(' '));

/** Whether these arguments of `drbdsetup` are one of those steps. */
export const isBareStep = (args: string[]): boolean => stepOf(args) >= 0;

/** What the agent makes to test its helper. No event tells of one. */
export class BareResources {
  private readonly stepsTaken = new Map<string, number>();

  constructor(private readonly module: Pick<DrbdModule, 'files' | 'timers' | 'usermodeHelper'>) {}

  build(args: string[]): void {
    const [step, name = ''] = [stepOf(args), args[1]];
    if (step !== (this.stepsTaken.get(name) ?? 0)) throw requestRefusal('unknownResource');
    this.stepsTaken.set(name, step + 1);
  }

  async takeDown(name: string): Promise<void> {
    const { module } = this;
    if (this.stepsTaken.get(name) === STEPS.length)
      await runHelper(module, module.usermodeHelper, 'disconnected', name);
    this.stepsTaken.delete(name);
  }
}
