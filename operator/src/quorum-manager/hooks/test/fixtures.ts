import { Hook } from '@site-recovery/api';

export function hookOf(name: string, spec: object, annotations?: Record<string, string>): Hook {
  return Hook.parse({
    apiVersion: Hook.apiVersion,
    kind: Hook.kind,
    metadata: { namespace: 'dr-test', name, uid: `uid-${name}`, generation: 1, annotations },
    spec: {
      protectionGroupRef: { name: 'shop' },
      point: 'AfterCompletion',
      job: { image: 'probe' },
      ...spec,
    },
  });
}
