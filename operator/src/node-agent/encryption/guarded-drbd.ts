import { Drbd, type Host } from '@site-recovery/drbd';

/** A Drbd whose commands that can open a connection first wait for `secure`. */
export class GuardedDrbd extends Drbd {
  constructor(
    host: Host,
    private readonly secure: (resource: string) => Promise<void>,
  ) {
    super(host);
  }

  override async adjust(...args: Parameters<Drbd['adjust']>): Promise<void> {
    await this.secure(args[0]);
    await super.adjust(...args);
  }

  override async connect(...args: Parameters<Drbd['connect']>): Promise<void> {
    await this.secure(args[0]);
    await super.connect(...args);
  }
}
