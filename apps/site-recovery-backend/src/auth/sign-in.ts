import type { Services } from '../context';
import { signInsTotal } from '../metrics';
import type { Grant } from './provider';
import type { Exchange } from './sealed-cookie';

/** Starts a session, in place of any that the browser has, if the API server accepts the token. Gives the user's name. */
export async function signIn(
  { signInLimit, users, sessions, log }: Services,
  exchange: Exchange,
  method: string,
  obtain: () => Promise<Grant>,
): Promise<string> {
  try {
    const { grant, name } = await signInLimit.attempt(exchange.request, async () => {
      const grant = await obtain();
      return { grant, name: await users.identify(grant.token) };
    });
    await sessions.end(exchange, await sessions.read(exchange.request));
    await sessions.start(exchange, grant);
    signInsTotal.inc({ method, result: 'success' });
    log.info({ user: name, method }, 'Signed in');
    return name;
  } catch (error) {
    signInsTotal.inc({ method, result: 'failure' });
    throw error;
  }
}
