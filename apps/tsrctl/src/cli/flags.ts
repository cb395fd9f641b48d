import { namespaceName, objectName, parseDuration, type VmRef } from '@site-recovery/api';
import { InvalidArgumentError } from 'commander';

/** `NAMESPACE/NAME`. The namespace is never implied, since -n names the zone's. */
export function parseVm(text: string): VmRef {
  const [namespace = '', name = '', ...rest] = text.split('/');
  if (rest.length > 0 || !namespaceName.safeParse(namespace).success || !objectName.safeParse(name).success) {
    throw new InvalidArgumentError('Write a VM as NAMESPACE/NAME, such as shop/db.');
  }
  return { namespace, name };
}

/** A Go duration, kept as it was written. */
export function parseDurationFlag(text: string): string {
  if (!parseDuration(text)) throw new InvalidArgumentError('Write a duration such as 90s, 10m or 1h30m.');
  return text;
}

/** A Go duration, in whole seconds. */
export function parseSeconds(text: string): number {
  return Math.ceil((parseDuration(parseDurationFlag(text)) ?? 0) / 1000);
}

/** Collects the values of a variadic argument, or of a flag that may be repeated. */
export function repeatable<T>(parse: (text: string) => T): (text: string, earlier?: T[]) => T[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}
