/** What a Secret holds under `key`, or '' if there is no such Secret or key. */
export function secretText(secret: { data?: Record<string, string> } | undefined, key: string): string {
  return Buffer.from(secret?.data?.[key] ?? '', 'base64').toString();
}
