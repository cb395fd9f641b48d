import { request } from '@site-recovery/sandbox';

/** What a process answers at /metrics. Its certificate is of its own making. */
export function getMetrics(address: { host: string; port: number }, token?: unknown) {
  const headers = token ? { authorization: `Bearer ${token as string}` } : {};
  return request({ ...address, path: '/metrics', rejectUnauthorized: false, headers });
}

/** Rejects unless the token may read them. */
export async function readMetrics(address: { host: string; port: number }, token: unknown) {
  const { status, body } = await getMetrics(address, token);
  if (status !== 200) throw new Error(`${address.host} answered ${status}: ${body}`);
  return body;
}
