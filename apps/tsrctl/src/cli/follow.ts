import type { KubeObject, ResourceType, Selection } from '@site-recovery/kube';
import { ExitCode, explain, Failure } from './errors';
import { type Frame, progressOn } from './progress';
import type { Session } from './session';
import { watchObjects } from './watch';

export interface Following<T> {
  type: ResourceType<T>;
  selection: Selection;
  /** Undefined keeps the last one. */
  frame: (objects: T[]) => Frame | undefined;
  isOver: (objects: T[]) => boolean;
  /** What a user who stops following should know: that the work goes on, and how to stop it. */
  goesOn: string;
}

/** Shows progress until it is over, and gives the objects as they then are. Under -o, it shows on standard error. */
export async function follow<T extends KubeObject>(session: Session, following: Following<T>): Promise<T[]> {
  const progress = progressOn(session.flags.output ? process.stderr : process.stdout);
  const stop = new AbortController();
  const interrupt = (): void => stop.abort();
  let last: T[] | undefined;
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  try {
    await watchObjects(session.client, following.type, following.selection, {
      signal: stop.signal,
      onTrouble: (problem) => progress.trouble(problem),
      onChange: (objects) => {
        const frame = following.frame(objects);
        if (frame) progress.show(frame);
        if (!following.isOver(objects)) return;
        last = objects;
        stop.abort();
      },
    });
  } catch (error) {
    throw new Failure(`${explain(error)}\n${following.goesOn}`);
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
    progress.end();
  }
  if (!last) throw new Failure(`Interrupted. ${following.goesOn}`, ExitCode.interrupted);
  return last;
}
