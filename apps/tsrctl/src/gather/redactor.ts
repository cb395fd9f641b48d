import { Annotations, GROUP } from '@site-recovery/api';
import type { KubeObject } from '@site-recovery/kube';
import { z } from 'zod';

const REDACTED = '[redacted]';
/** A shorter value is too likely to occur by chance, and hiding it everywhere would ruin the logs. */
const SHORTEST_SECRET = 8;
/** Longer values are remembered by their lines alone. */
const LONGEST_SECRET = 4096;

/** Fields of any kind, at any depth, that hold free text in which people put secrets. */
const SECRET_FIELDS = new Set([
  'userData',
  'userDataBase64',
  'networkData',
  'networkDataBase64',
  'kernelArgs',
  'httpHeaders',
  'extraHeaders',
  'volumeAttributes',
  'oemStrings',
  // A hook's last lines of output.
  'log',
]);
const COMMAND_FIELDS = new Set(['command', 'args']);
const OWN_LABEL = 'app.kubernetes.io/part-of';

/** An annotation can hold a copy of anything, so only these keep their values. */
const PLAIN_ANNOTATIONS = new Set<string>([
  Annotations.vmControlOwner,
  Annotations.copyDigest,
  Annotations.protectedAs,
  Annotations.released,
  Annotations.abandonSites,
  Annotations.claimCapacities,
  Annotations.stale,
  Annotations.requestedBy,
  Annotations.confirmOwner,
  Annotations.replicationAddress,
  Annotations.rotateKeys,
  `${GROUP}/version`,
  `${GROUP}/author`,
  `${GROUP}/cluster-uid`,
  `${GROUP}/issued-at`,
  `${GROUP}/no-expiry`,
  'deployment.kubernetes.io/revision',
  'openshift.io/required-scc',
  'openshift.io/scc',
  'pv.kubernetes.io/provisioned-by',
  'storageclass.kubernetes.io/is-default-class',
  'snapshot.storage.kubernetes.io/is-default-class',
  'volume.kubernetes.io/selected-node',
]);
const RUN_STATE_ANNOTATIONS = new Set<string>([Annotations.savedSpec, Annotations.standby]);
const runStrategy = z.enum(['Always', 'RerunOnFailure', 'Manual', 'Once', 'Halted', 'WaitAsReceiver']);

const SECRET_WORD = String.raw`(?:passw(?:or)?d|passphrase|token|shared[-_ ]?secret|client[-_]?secret|secret[-_]?(?:access[-_]?)?key|api[-_]?key|private[-_]?key|key-data|authorization)`;
/** Each keeps its first group, and loses the rest. */
const SECRET_SHAPES = [
  /()-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*(?:-----END [A-Z ]*PRIVATE KEY-----)?/g,
  /()\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  /()\bsha256~[\w-]{20,}/g,
  /(\b(?:Bearer|Basic) )[\w.~+/=-]{12,}/g,
  // The deletion webhook's path, also when its Secret could not be read.
  /(v1alpha1-deletion\/)\w+/g,
  /(:\/\/)[^\s/@"]{1,512}(?=@)/g,
  /(\bhttps?:\/\/[^\s?"]{1,2048}\?)[^\s"\\]+/g,
  // A quoted value, perhaps inside a JSON string, and then a bare one.
  new RegExp(String.raw`(${SECRET_WORD}\\?"?\s?[:= ]\s?\\?")(?:[^"\\\n]|\\[^"\n])+`, 'gi'),
  new RegExp(String.raw`(${SECRET_WORD}\s?[:=]\s?)(?!Bearer |Basic |\[redacted)[^\s"\\,;]+`, 'gi'),
  /(#cloud-config)[^"]*?(?="|\n\n|\n\{|$)/g,
];

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function mapValues(
  record: Record<string, unknown>,
  change: (value: unknown, key: string) => unknown,
): Record<string, unknown> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

/** Only its flags and its run strategy. */
function runStateOf(text: string): string {
  try {
    const fields = Object.entries(z.record(z.string(), z.unknown()).parse(JSON.parse(text)));
    const plain = fields.filter(
      ([, value]) => typeof value === 'boolean' || runStrategy.safeParse(value).success,
    );
    return JSON.stringify(Object.fromEntries(plain));
  } catch {
    return REDACTED;
  }
}

/**
 * Takes secrets out in two passes. `strip` blanks the fields that may hold one, and remembers what they held.
 * Once every object has been through it, `scrub` hides those values, and whatever looks like a secret, in any text.
 */
export class Redactor {
  private readonly secrets = new Set<string>();
  private readonly names = new Set<string>();
  private known: RegExp | undefined;

  strip(object: KubeObject): unknown {
    const { kind, metadata } = object;
    this.names.add(metadata.name).add(metadata.namespace ?? '');
    const isOurs =
      metadata.labels?.[OWN_LABEL] === 'site-recovery' && ['Deployment', 'DaemonSet'].includes(kind ?? '');
    // Its schema describes such fields, and holds none.
    if (kind === 'CustomResourceDefinition') return { ...object, metadata: this.walk(metadata, false) };
    if (kind !== 'Secret') return this.walk(object, isOurs);

    const { type, data = {} } = object as { type?: string; data?: Record<string, string> };
    for (const encoded of Object.values(data)) {
      this.remember(encoded);
      this.remember(Buffer.from(encoded, 'base64').toString());
    }
    return this.walk({ apiVersion: object.apiVersion, kind, metadata, type, keys: Object.keys(data) }, false);
  }

  scrub(text: string): string {
    this.known ??= this.compile();
    return SECRET_SHAPES.reduce(
      (rest, shape) => rest.replace(shape, `$1${REDACTED}`),
      text.replace(this.known, REDACTED),
    );
  }

  /** Every string in it. */
  scrubData(value: unknown): unknown {
    if (typeof value === 'string') return this.scrub(value);
    if (Array.isArray(value)) return value.map((item) => this.scrubData(item));
    return isRecord(value) ? mapValues(value, (field) => this.scrubData(field)) : value;
  }

  /** The command lines of our own workloads come from our charts, and hold no secret. */
  private walk(value: unknown, keepsCommands: boolean): unknown {
    if (Array.isArray(value)) return value.map((item) => this.walk(item, keepsCommands));
    if (!isRecord(value)) return value;
    return mapValues(value, (field, key) => {
      if (key === 'annotations' && isRecord(field))
        return mapValues(field, (text, name) => annotation(name, String(text)));
      if (key === 'env' && Array.isArray(field)) return field.map((variable) => this.variable(variable));
      if (key === 'image' && typeof field === 'string') this.names.add(field);
      if (COMMAND_FIELDS.has(key)) return keepsCommands ? field : REDACTED;
      if (!SECRET_FIELDS.has(key)) return this.walk(field, keepsCommands);
      if (typeof field === 'string')
        this.remember(key.endsWith('Base64') ? Buffer.from(field, 'base64').toString() : field);
      return REDACTED;
    });
  }

  private variable(variable: unknown): unknown {
    if (
      !isRecord(variable) ||
      typeof variable.value !== 'string' ||
      String(variable.name).startsWith('RELATED_IMAGE_')
    )
      return variable;
    this.remember(variable.value);
    return { ...variable, value: REDACTED };
  }

  /** The whole text, each of its lines, and the value of each line that names a password or a token. */
  private remember(text: string): void {
    const lines = text.split(/\r?\n/).map((line) => line.trim());
    const named = [
      ...text.matchAll(new RegExp(String.raw`${SECRET_WORD}"?\s*[:=]\s*["']?([^\s"',]+)`, 'gi')),
    ];
    // A short line of a document is structure, such as `apiVersion: v1`.
    const pieces = [
      text.trim(),
      ...lines.filter((line) => line.length >= 3 * SHORTEST_SECRET),
      ...named.map(([, value = '']) => value),
    ];
    for (const piece of pieces) {
      if (piece.length < SHORTEST_SECRET || piece.length > LONGEST_SECRET) continue;
      this.secrets.add(piece).add(JSON.stringify(piece).slice(1, -1));
    }
    this.known = undefined;
  }

  private compile(): RegExp {
    // A variable that holds the name of a namespace or an image is no secret.
    const secrets = [...this.secrets]
      .filter((secret) => !this.names.has(secret))
      .sort((a, b) => b.length - a.length);
    return new RegExp(
      secrets.map((secret) => secret.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|') || '(?!)',
      'g',
    );
  }
}

function annotation(name: string, text: string): string {
  if (PLAIN_ANNOTATIONS.has(name)) return text;
  return RUN_STATE_ANNOTATIONS.has(name) ? runStateOf(text) : REDACTED;
}
