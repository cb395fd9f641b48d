import { errorMessage, isUnauthorized } from '@site-recovery/kube';
import { z } from 'zod';
import { MAX_TOKEN_LENGTH } from '../auth/sessions';
import { signIn } from '../auth/sign-in';
import { openCall, router } from '../trpc';

const token = z
  .string()
  .trim()
  .max(MAX_TOKEN_LENGTH, `A token may have ${MAX_TOKEN_LENGTH} characters at most.`)
  .regex(/^[\x21\x23-\x5b\x5d-\x7e]+$/, 'Paste the token alone, with no spaces or quotes.');

export const session = router({
  /** Who is signed in, if anyone. The notice and the provider are for the sign-in page. */
  get: openCall.query(async ({ ctx: { session, users, notice, redirectFlow } }) => {
    const open = { notice, provider: redirectFlow?.offer };
    try {
      return { ...open, user: session ? { name: await users.of(session).name() } : null };
    } catch (error) {
      if (isUnauthorized(error)) return { ...open, user: null };
      throw error;
    }
  }),

  signIn: openCall.input(z.strictObject({ token })).mutation(async ({ ctx, input }) => ({
    name: await signIn(ctx, ctx, 'token', () => Promise.resolve(input)),
  })),

  signOut: openCall.mutation(async ({ ctx }) => {
    const { session, provider, log } = ctx;
    // Signing out does not wait for a provider that is away.
    if (session?.issued) {
      provider?.revoke(session).catch((error: unknown) => {
        log.warn({ problem: errorMessage(error) }, 'Cannot revoke a session’s token');
      });
    }
    await ctx.sessions.end(ctx, session);
  }),
});
