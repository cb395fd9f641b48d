import { useMutation } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { routes } from '../client/routes';
import { useTRPCClient } from '../client/trpc';
import type { ObjectRef } from '../components/object-page';
import { useIdempotencyKey } from '../operations/idempotency-key';
import type { DayTwoKind } from './operations';

type Create = (client: ReturnType<typeof useTRPCClient>, idempotencyKey: string) => Promise<ObjectRef>;

/** The props of a ConfirmDialog that creates one operation and goes to its page. */
export function useStart(
  kind: DayTwoKind,
  create: Create,
): { mutation: { isPending: boolean; error: unknown }; onConfirm: () => void } {
  const router = useRouter();
  const client = useTRPCClient();
  const idempotencyKey = useIdempotencyKey();
  const { isPending, isSuccess, error, mutate } = useMutation({
    mutationFn: () => create(client, idempotencyKey),
    onSuccess: (operation) => router.replace(routes.operation(kind, operation)),
  });
  return { mutation: { isPending: isPending || isSuccess, error }, onConfirm: () => mutate() };
}
