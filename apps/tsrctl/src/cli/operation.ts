import { randomBytes } from 'node:crypto';
import type { OperationStatus } from '@site-recovery/api';
import {
  ConnectionError,
  type Draft,
  errorMessage,
  type KubeObject,
  type ResourceType,
} from '@site-recovery/kube';
import { Option } from 'commander';
import { Failure } from './errors';
import { follow } from './follow';
import { note, printData, say, type Table } from './output';
import type { Session } from './session';

const MAX_NAME_PREFIX = 57;
/** Of every kind's results, and the phases of those that have none. */
const SUCCESSES = ['Completed', 'Succeeded', 'Identical', 'Repaired'];

export interface Operation extends KubeObject {
  spec: object;
  status?: OperationStatus & { phase?: string; result?: string };
}

/** What is particular to one kind of operation. All of it is optional. */
export interface OperationView<T> {
  /** A row for each VM, say. The first column names the row. */
  details?: (operation: T) => Table;
  /** By default, once it has `completedAt`. */
  isOver?: (operation: T) => boolean;
  /** By default, if its `result`, or else its phase, is a success. */
  succeeded?: (operation: T) => boolean;
  /** Lines to print at the end, however it ended. */
  epilogue?: (operation: T) => string | undefined;
}

export interface WaitFlags {
  wait: boolean;
}

export function waitOption(): Option {
  return new Option('--no-wait', 'return once it is requested, without following it');
}

/** `failoverrequest/shop-1a2b3`, as kubectl and `tsrctl abort` take it. */
export function referenceTo(type: ResourceType<unknown>, name: string): string {
  return `${type.kind.toLowerCase()}/${name}`;
}

/** Creates an operation in the zone, named after `subject`, and follows it. It throws unless that succeeds. */
export async function runOperation<T extends Operation>(
  session: Session,
  type: ResourceType<T>,
  request: {
    subject: string;
    spec: Draft<NoInfer<T>['spec']>;
    wait: boolean;
    view?: OperationView<NoInfer<T>>;
  },
): Promise<T> {
  const namespace = await session.namespace();
  // Named here, so that it can be looked for if the answer is lost.
  const prefix = request.subject
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, MAX_NAME_PREFIX)
    .replace(/^-|-$/g, '');
  const name = `${prefix}-${randomBytes(3).toString('hex').slice(1)}`;
  const reference = referenceTo(type, name);
  const followIt = session.commandLine(namespace, 'follow', reference);
  const draft = { metadata: { namespace, name }, spec: request.spec } as Draft<T>;
  const created = await session.client.create(type, draft).catch((error: unknown) => {
    if (!(error instanceof ConnectionError)) throw error;
    throw new Failure(
      `${errorMessage(error)}\nThe request may have arrived. Before you repeat it, try: ${followIt}`,
    );
  });
  if (request.wait) {
    (session.flags.output ? note : say)(`${reference} created`);
    return followOperation(session, type, created, request.view);
  }
  session.print(created, `${reference} created`);
  note(`Follow it with: ${followIt}`);
  return created;
}

/** Follows an operation to its end. It throws unless that is a success. */
export async function followOperation<T extends Operation>(
  session: Session,
  type: ResourceType<T>,
  { metadata: { name, namespace, uid }, spec }: NoInfer<T>,
  view: OperationView<NoInfer<T>> = {},
): Promise<T> {
  const reference = referenceTo(type, name);
  const {
    isOver = ({ status }: T): boolean => status?.completedAt !== undefined,
    succeeded = ({ status }: T): boolean => SUCCESSES.includes(status?.result ?? status?.phase ?? ''),
  } = view;
  const [ended] = await follow(session, {
    type,
    selection: { namespace, fieldSelector: `metadata.name=${name}` },
    frame: ([operation]) =>
      operation && {
        headline: [operation.status?.phase ?? 'Pending', operation.status?.message]
          .filter(Boolean)
          .join(': '),
        steps: operation.status?.steps,
        details: view.details?.(operation),
      },
    isOver: ([operation]) => !operation || operation.metadata.uid !== uid || isOver(operation),
    goesOn: [
      `${reference} goes on in the cluster.`,
      `  Follow it: ${session.commandLine(namespace, 'follow', reference)}`,
      ...('abort' in spec ? [`  Abort it:  ${session.commandLine(namespace, 'abort', reference)}`] : []),
    ].join('\n'),
  });
  if (!ended || ended.metadata.uid !== uid) throw new Failure(`${reference} was deleted before it ended.`);

  if (session.flags.output) printData(session.flags.output, ended);
  const epilogue = view.epilogue?.(ended);
  if (epilogue) (session.flags.output ? note : say)(epilogue);
  if (succeeded(ended)) return ended;
  const { result, phase, message = '' } = ended.status ?? {};
  throw new Failure(`${reference} ended ${result ?? phase ?? 'with no phase'}. ${message}`.trim());
}
