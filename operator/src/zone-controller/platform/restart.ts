import { GROUP } from '@site-recovery/api';
import { Pod, Secret } from '@site-recovery/kube';
import type { Scope } from '../scope';
import { CONSOLE } from './objects';

const SESSION_SECRET = `${CONSOLE}-session`;
const CONSOLE_PODS = 'app.kubernetes.io/part-of=site-recovery,app.kubernetes.io/component=console';
/** On the session Secret: the sign-in for which the console was last restarted. */
const SIGN_IN_DIGEST = `${GROUP}/sign-in-digest`;

/**
 * The console reads its sign-in only when it starts. This leaves its Deployment alone: OLM takes a rollout for a
 * failure and puts the whole Deployment back, so a mark there would be set and removed for ever.
 */
export async function restartConsoleFor(
  { client, signal, log }: Scope,
  namespace: string,
  digest: string | undefined,
): Promise<void> {
  // No console starts without this Secret.
  const session = await client.get(Secret, { namespace, name: SESSION_SECRET }, { signal });
  if (!session || session.metadata.annotations?.[SIGN_IN_DIGEST] === digest) return;
  log.info('Restarting the console, since its sign-in has changed');
  const pods = await client.list(Pod, { namespace, labelSelector: CONSOLE_PODS, signal });
  for (const pod of pods) await client.delete(Pod, pod, { signal });
  const metadata = { annotations: { [SIGN_IN_DIGEST]: digest ?? null } };
  await client.patch(Secret, session, { metadata }, { signal });
}
