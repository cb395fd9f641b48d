import ipaddr from 'ipaddr.js';

export function isInNetwork(address: string, cidr: string): boolean {
  if (!ipaddr.isValid(address) || !ipaddr.isValidCIDR(cidr)) return false;
  const [candidate, network] = [ipaddr.parse(address), ipaddr.parseCIDR(cidr)];
  return candidate.kind() === network[0].kind() && candidate.match(network);
}
