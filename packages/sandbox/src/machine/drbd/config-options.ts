import { childrenOf, ConfigError, unexpected, type Statement } from './config-syntax';

/** A list of words, any text, or a number within limits. `unit` is the bytes that a bare number counts in. */
type Rule = readonly string[] | 'text' | { min: number; max: number; unit?: number };

const YES_NO = ['yes', 'no'];
export const HASHES = ['crc32c', 'md5', 'sha1', 'sha256', 'sha512'];
const MAX_SECRET_LENGTH = 63;

/**
 * The options that the simulator takes, with the kernel's limits. Those that would change behaviour in a way
 * that it does not model accept only their default.
 */
const SECTIONS = {
  options: {
    'auto-promote': YES_NO,
    'auto-promote-timeout': { min: 0, max: 600 },
    'on-no-data-accessible': ['io-error', 'suspend-io'],
    'on-suspended-primary-outdated': ['disconnect', 'force-secondary'],
    quorum: ['off'],
    'twopc-timeout': { min: 50, max: 600 },
  },
  net: {
    protocol: ['C'],
    fencing: ['dont-care', 'resource-only', 'resource-and-stonith'],
    timeout: { min: 1, max: 600 },
    'connect-int': { min: 1, max: 120 },
    'ping-int': { min: 1, max: 120 },
    'ping-timeout': { min: 1, max: 300 },
    'ko-count': { min: 0, max: 200 },
    'max-buffers': { min: 32, max: 131_072 },
    'max-epoch-size': { min: 1, max: 20_000 },
    'sndbuf-size': { min: 0, max: 128 << 20, unit: 1 },
    'rcvbuf-size': { min: 0, max: 128 << 20, unit: 1 },
    'allow-two-primaries': ['no'],
    'after-sb-0pri': ['disconnect'],
    'after-sb-1pri': ['disconnect'],
    'after-sb-2pri': ['disconnect'],
    'rr-conflict': ['disconnect'],
    'cram-hmac-alg': HASHES,
    'shared-secret': 'text',
    'verify-alg': HASHES,
    'csums-alg': HASHES,
  },
  disk: {
    size: { min: 0, max: 2 ** 41, unit: 512 },
    'on-io-error': ['detach'],
    'disk-flushes': YES_NO,
    'md-flushes': YES_NO,
    'al-extents': { min: 67, max: 0xfffe },
    'discard-zeroes-if-aligned': YES_NO,
    'rs-discard-granularity': { min: 0, max: 1 << 20, unit: 1 },
    'resync-rate': { min: 1, max: 8 << 20, unit: 1024 },
    'c-plan-ahead': { min: 0, max: 300 },
    'c-delay-target': { min: 1, max: 100 },
    'c-fill-target': { min: 0, max: 1 << 20, unit: 512 },
    'c-max-rate': { min: 0, max: 4 << 20, unit: 1024 },
    'c-min-rate': { min: 0, max: 4 << 20, unit: 1024 },
  },
  // Only drbdadm runs these, and the kernel calls it only when it is the usermode helper.
  handlers: {
    'fence-peer': 'text',
    'unfence-peer': 'text',
    'before-resync-target': 'text',
    'after-resync-target': 'text',
    'split-brain': 'text',
  },
} satisfies Record<string, Record<string, Rule>>;

export const OPTION_SECTIONS = Object.keys(SECTIONS);
type OptionName = { [S in keyof typeof SECTIONS]: keyof (typeof SECTIONS)[S] }[keyof typeof SECTIONS];

const SUFFIX_BYTES: Record<string, number> = { s: 512, k: 2 ** 10, m: 2 ** 20, g: 2 ** 30 };

/** The options that apply somewhere. An inner section's override an outer one's. */
export class Options {
  private readonly values = new Map<string, string | number>();

  constructor(statements: Statement[]) {
    for (const section of statements) {
      const rules = (SECTIONS as Record<string, Record<string, Rule> | undefined>)[section.words[0] ?? ''];
      // `disk` is also the statement that names a backing device.
      if (!rules || (section.words[0] === 'disk' && !section.children)) continue;
      for (const option of childrenOf(section, Object.keys(rules))) {
        const [name = ''] = option.words;
        this.values.set(name, parseValue(option, rules[name] ?? []));
      }
    }
  }

  word(name: OptionName, fallback: string): string {
    return String(this.values.get(name) ?? fallback);
  }

  /** A size or a rate comes in bytes. */
  number(name: OptionName, fallback: number): number {
    return Number(this.values.get(name) ?? fallback);
  }
}

function parseValue({ words, where }: Statement, rule: Rule): string | number {
  const [name = '', value = rule === YES_NO ? 'yes' : ';', extra] = words;
  if (extra !== undefined) throw unexpected(where, [';'], extra);
  if (rule === 'text') {
    if (name === 'shared-secret' && value.length > MAX_SECRET_LENGTH) {
      throw new ConfigError(`${where}: shared-secret is longer than ${MAX_SECRET_LENGTH} characters`);
    }
    return value;
  }
  if (!('min' in rule)) {
    if (!rule.includes(value)) throw unexpected(where, rule, value);
    return value;
  }

  const [, digits, suffix = ''] = /^(\d+)([skmg]?)$/i.exec(value) ?? [];
  if (digits === undefined) throw unexpected(where, ['a number'], value);
  const unit = rule.unit ?? 1;
  const amount = Number(digits) * (SUFFIX_BYTES[suffix.toLowerCase()] ?? unit);
  if (amount < rule.min * unit || amount > rule.max * unit) {
    throw new ConfigError(`${where}: ${name} ${value} => out of range [${rule.min}..${rule.max}].`);
  }
  return amount;
}
