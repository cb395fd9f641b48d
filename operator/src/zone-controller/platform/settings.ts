import { z } from 'zod';

const schema = z.object({
  /** The bundle sets it. Under Helm, the release holds what a bundle may not. */
  INSTALLED_BY: z.enum(['helm', 'olm']).default('helm'),
  CONSOLE_ROUTE: z.stringbool().default(false),
  /** Any method but `auto` is the chart's own business. */
  CONSOLE_SIGN_IN: z.enum(['auto', 'token', 'openshift', 'oidc']).default('token'),
  CONSOLE_URL: z.url({ protocol: /^https?$/ }).optional(),
});

export interface Settings {
  byOlm: boolean;
  wantsRoute: boolean;
  wantsSignIn: boolean;
  /** Takes the place of the Route's. */
  origin: string | undefined;
}

export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const { data, error } = schema.safeParse(env);
  if (error) {
    throw new Error(`Mend the Subscription’s config.env or the chart’s values:\n${z.prettifyError(error)}`);
  }
  return {
    byOlm: data.INSTALLED_BY === 'olm',
    wantsRoute: data.CONSOLE_ROUTE,
    wantsSignIn: data.CONSOLE_SIGN_IN === 'auto',
    origin: data.CONSOLE_URL && new URL(data.CONSOLE_URL).origin,
  };
}
