import { randomBytes } from 'node:crypto';
import { secretText } from '@site-recovery/kube';
import { digestOf } from '../manifest';
import { isServed } from '../scope';
import { isOurs, type Keeper } from './keeper';
import {
  ConfigMap,
  CONSOLE,
  ConsoleLink,
  consoleLink,
  OAuthClient,
  oauthClient,
  originOf,
  Route,
  route,
  Secret,
  SIGN_IN_SECRET,
  signInSecret,
  trustedCaBundle,
} from './objects';
import { restartConsoleFor } from './restart';
import type { Settings } from './settings';

/** Gives the console a Route, a link and a sign-in, where the cluster has those kinds. False while the Route has no host. */
export async function publishConsole(
  keeper: Keeper,
  namespace: string,
  settings: Settings,
): Promise<boolean> {
  const { scope } = keeper;
  if (!(await isServed(scope, Route))) return true;

  await keeper.createOnce(ConfigMap, trustedCaBundle(namespace));
  if (!settings.wantsRoute) await keeper.drop(Route, { namespace, name: CONSOLE });
  const live = settings.wantsRoute ? await keeper.createOnce(Route, route(namespace)) : undefined;
  const origin = settings.origin ?? originOf(live);
  // A Route that is being replaced signs nobody out.
  if (live && !origin) return false;

  if (await isServed(scope, ConsoleLink)) {
    if (origin?.startsWith('https://')) await keeper.keep(ConsoleLink, consoleLink(origin));
    else await keeper.drop(ConsoleLink, { name: CONSOLE });
  }
  // A cluster that signs people in through another issuer has no OAuth server.
  const hasOAuth = await isServed(scope, OAuthClient);
  const client = hasOAuth ? await keeper.get(OAuthClient, { name: CONSOLE }) : undefined;
  if (origin && hasOAuth && settings.wantsSignIn && (!client || isOurs(client))) {
    await registerSignIn(keeper, namespace, origin);
  } else {
    if (client) await keeper.drop(OAuthClient, { name: CONSOLE });
    await keeper.drop(Secret, { namespace, name: SIGN_IN_SECRET });
    await restartConsoleFor(scope, namespace, undefined);
  }
  return true;
}

async function registerSignIn(keeper: Keeper, namespace: string, origin: string): Promise<void> {
  const stored = await keeper.get(Secret, { namespace, name: SIGN_IN_SECRET });
  const clientSecret = secretText(stored, 'client-secret') || randomBytes(32).toString('hex');
  await keeper.keep(Secret, signInSecret(namespace, origin, clientSecret));
  await keeper.keep(OAuthClient, oauthClient(origin, clientSecret));
  await restartConsoleFor(keeper.scope, namespace, digestOf(origin + clientSecret).slice(0, 16));
}
