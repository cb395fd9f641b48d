import { createServer, type Server } from 'node:https';
import { text } from 'node:stream/consumers';
import { VirtualMachine, VirtualMachineInstance } from '@site-recovery/api';
import { ApiError, isConflict, type Client, type ObjectRef } from '@site-recovery/kube';
import { z } from 'zod';
import { holds, stamped } from '../cluster/objects';
import type { KeyPair } from '../control-plane/pki';
import { messageOf } from '../system/errors';
import { sendJson } from '../system/http';
import { hotplugPatch } from './hotplug';
import { lifecycleOptions, lifecycleOutcome, type LifecycleVerb } from './lifecycle';
import { hasEnded, strategyPatch } from './run-strategy';
import { PAUSED } from './status';

export const SUBRESOURCES_GROUP = 'subresources.kubevirt.io';

const ROOT = `/apis/${SUBRESOURCES_GROUP}/v1`;
const CALL = /^\/namespaces\/([^/]+)\/([^/]+)\/([^/]+)\/([^/]+)$/;

interface Call {
  client: Client;
  body: unknown;
  vm: VirtualMachine | undefined;
  vmi: VirtualMachineInstance | undefined;
}

/** Does it, or returns why that is a conflict. */
type Handler = (call: Call) => Promise<string | undefined>;

const lifecycle =
  (verb: LifecycleVerb): Handler =>
  async ({ client, body, vm, vmi }) => {
    if (!vm) return undefined;
    const options = lifecycleOptions.parse(body);
    const outcome = lifecycleOutcome(verb, vm, vmi, options);
    if ('conflict' in outcome) return outcome.conflict;
    if (vmi && !hasEnded(vmi) && options.gracePeriod !== undefined)
      await client.patch(VirtualMachineInstance, vmi, {
        spec: { terminationGracePeriodSeconds: options.gracePeriod },
      });
    if ('strategy' in outcome) {
      await client.patch(VirtualMachine, vm, { spec: strategyPatch(vm, outcome.strategy) });
    } else {
      await client.patchStatus(VirtualMachine, vm, {
        ...vm.status,
        stateChangeRequests: outcome.requests,
        startFailure: undefined,
      });
    }
    return undefined;
  };

const setPaused =
  (paused: boolean): Handler =>
  async ({ client, vmi }) => {
    if (vmi?.status?.phase !== 'Running') return 'VMI is not running';
    if (holds(vmi, PAUSED.type) === paused) return paused ? 'VMI is already paused' : 'VMI is not paused';
    const others = (vmi.status.conditions ?? []).filter(({ type }) => type !== PAUSED.type);
    const status = { conditions: paused ? [...others, ...stamped([PAUSED])] : others };
    await client.patch(
      VirtualMachineInstance,
      vmi,
      { status },
      { resourceVersion: vmi.metadata.resourceVersion },
    );
    return undefined;
  };

/** Asked of the instance, the change lasts until it stops. Asked of the VM, it is saved too. */
const hotplug =
  (verb: 'addvolume' | 'removevolume', saved: boolean): Handler =>
  async ({ client, body, vm, vmi }) => {
    if (!saved && vmi?.status?.phase !== 'Running') return 'VMI is not running';
    const template = saved && vm ? hotplugPatch(verb, vm.spec.template.spec, body) : undefined;
    const live = vmi && hotplugPatch(verb, vmi.spec, body);
    if (typeof template === 'string') return template;
    if (typeof live === 'string' && !saved) return live;
    if (vm && template) await client.patch(VirtualMachine, vm, { spec: { template: { spec: template } } });
    if (vmi && typeof live === 'object') await client.patch(VirtualMachineInstance, vmi, { spec: live });
    return undefined;
  };

const HANDLERS = new Map<string, Handler>([
  ['virtualmachines/start', lifecycle('start')],
  ['virtualmachines/stop', lifecycle('stop')],
  ['virtualmachines/restart', lifecycle('restart')],
  ['virtualmachines/addvolume', hotplug('addvolume', true)],
  ['virtualmachines/removevolume', hotplug('removevolume', true)],
  ['virtualmachineinstances/addvolume', hotplug('addvolume', false)],
  ['virtualmachineinstances/removevolume', hotplug('removevolume', false)],
  ['virtualmachineinstances/pause', setPaused(true)],
  ['virtualmachineinstances/unpause', setPaused(false)],
]);

const DISCOVERY = {
  kind: 'APIResourceList',
  apiVersion: 'v1',
  groupVersion: `${SUBRESOURCES_GROUP}/v1`,
  resources: [...HANDLERS.keys()].map((name) => ({
    name,
    singularName: '',
    namespaced: true,
    kind: '',
    verbs: [],
  })),
};

async function perform(
  client: Client,
  handler: Handler,
  plural: string,
  ref: ObjectRef,
  body: unknown,
): Promise<void> {
  const [vm, vmi] = await Promise.all([
    client.get(VirtualMachine, ref),
    client.get(VirtualMachineInstance, ref),
  ]);
  const subject = `${plural.slice(0, -1)}.kubevirt.io "${ref.name}"`;
  if (!(plural === VirtualMachine.plural ? vm : vmi))
    throw new ApiError(404, 'NotFound', `${subject} not found`);
  let conflict: string | undefined;
  try {
    conflict = await handler({ client, body, vm, vmi });
  } catch (error) {
    if (isConflict(error)) return perform(client, handler, plural, ref, body);
    // Whatever refuses KubeVirt's own write, a guard too, reaches the caller as an internal error.
    if (error instanceof ApiError)
      throw new ApiError(500, 'InternalError', `Internal error occurred: ${error.message}`);
    throw error;
  }
  if (conflict)
    throw new ApiError(409, 'Conflict', `Operation cannot be fulfilled on ${subject}: ${conflict}`);
}

/**
 * KubeVirt's aggregated API. It gets its connections from the egress proxy, so every caller has passed the API
 * server's RBAC.
 */
export function createSubresourceServer(keys: KeyPair, client: Client): Server {
  return createServer(keys, (request, response) => {
    const answer = (code: number, reason: string, message: string): void =>
      sendJson(response, code, {
        kind: 'Status',
        apiVersion: 'v1',
        status: 'Failure',
        code,
        reason,
        message,
      });

    async function serve(): Promise<void> {
      const body = await text(request);
      const [path = ''] = (request.url ?? '').split('?');
      if (path === ROOT) {
        sendJson(response, 200, DISCOVERY);
        return;
      }
      const [, namespace, plural = '', name = '', verb = ''] =
        (path.startsWith(ROOT) && CALL.exec(path.slice(ROOT.length))) || [];
      const handler = HANDLERS.get(`${plural}/${verb}`);
      if (!handler)
        throw new ApiError(404, 'NotFound', `The sandbox serves only ${[...HANDLERS.keys()].join(', ')}.`);
      if (request.method !== 'PUT') throw new ApiError(405, 'MethodNotAllowed', 'Use PUT.');
      await perform(client, handler, plural, { namespace, name }, JSON.parse(body || '{}'));
      response.writeHead(202).end();
    }

    serve().catch((error: unknown) => {
      if (error instanceof ApiError) answer(error.code, error.reason, error.message);
      else if (error instanceof SyntaxError || error instanceof z.ZodError)
        answer(400, 'BadRequest', messageOf(error));
      else answer(500, 'InternalError', messageOf(error));
    });
  });
}
