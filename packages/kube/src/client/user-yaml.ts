// The one reader of YAML that users write. It also runs in the browser, so it imports nothing of Node's.
// Left to itself, the library takes quadratic time over keys and aliases, and exponential time over merges.
import { isAlias, isMap, isScalar, isSeq, Lexer, LineCounter, parseDocument } from 'yaml';

export const MAX_KUBECONFIG_BYTES = 256 * 1024;

/** Some 500 contexts. A shared process reads that many in about a tenth of a second. */
const MAX_TOKENS = 60_000;
const MAX_KEYS = 1000;
const MAX_DEPTH = 32;
const MAX_ANCHORS_AND_ALIASES = 1000;

const OPTIONS = {
  schema: 'core',
  merge: true,
  resolveKnownTags: false,
  uniqueKeys: false,
  prettyErrors: false,
  logLevel: 'error',
} as const;

/** The message follows "it", and never quotes the text, which may be secret. */
export class YamlRefusal extends Error {
  constructor(
    message: string,
    /** Set for a fault of syntax. */
    readonly line?: number,
  ) {
    super(message);
  }
}

const count = (limit: number): string => limit.toLocaleString('en-US');

/** Null for an empty document. It throws only a YamlRefusal. */
export function parseUserYaml(text: string, maxTokens = MAX_TOKENS): unknown {
  const source = text.replace(/\r\n?/g, '\n');
  checkTokens(source, maxTokens);
  const lineCounter = new LineCounter();
  const syntaxFault = (what: string, offset: number): YamlRefusal => {
    const { line } = lineCounter.linePos(offset);
    return new YamlRefusal(`does not parse as YAML or JSON (${what} at line ${line})`, line);
  };
  const { stackTraceLimit } = Error;
  // Each fault becomes an Error, and their stack traces would take five times as long as the rest.
  Error.stackTraceLimit = 0;
  let document;
  try {
    document = parseDocument(source, { ...OPTIONS, lineCounter });
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
  // kubectl reads the first of several documents too.
  const fault = document.errors.find(({ code }) => code !== 'MULTIPLE_DOCS');
  if (fault) throw syntaxFault(fault.code.toLowerCase().replaceAll('_', ' '), fault.pos[0]);
  if (expandedSize(document.contents, 0, { anchors: new Map(), syntaxFault }) > maxTokens)
    throw new YamlRefusal(`has aliases that expand to more than ${count(maxTokens)} values`);
  try {
    return document.toJS({ maxAliasCount: -1 });
  } catch {
    throw new YamlRefusal('merges something that is not a mapping');
  }
}

/** The lexer alone is linear, and is stopped at the limit. */
function checkTokens(source: string, maxTokens: number): void {
  let [tokens, references] = [0, 0];
  for (const token of new Lexer().lex(source)) {
    if (++tokens > maxTokens)
      throw new YamlRefusal(`has too many entries (more than ${count(maxTokens)} YAML tokens)`);
    if (/^[&*]/.test(token) && ++references > MAX_ANCHORS_AND_ALIASES)
      throw new YamlRefusal(`has more than ${count(MAX_ANCHORS_AND_ALIASES)} anchors and aliases`);
  }
}

interface Walk {
  /** The size of each anchored node that has ended. */
  anchors: Map<string, number>;
  syntaxFault: (what: string, offset: number) => YamlRefusal;
}

/** How many values a node holds once its aliases are resolved. It checks the keys on its way. */
function expandedSize(node: unknown, depth: number, walk: Walk): number {
  if (depth > MAX_DEPTH) throw new YamlRefusal(`is nested more than ${MAX_DEPTH} levels deep`);
  if (isAlias(node)) {
    const size = walk.anchors.get(node.source);
    if (size === undefined) throw walk.syntaxFault('aliases cannot be resolved', node.range?.[0] ?? 0);
    return size;
  }
  if (!isScalar(node) && !isMap(node) && !isSeq(node)) return 1;
  // An alias within the node would otherwise pass for an earlier anchor of its name.
  if (node.anchor) walk.anchors.delete(node.anchor);
  let children: unknown[] = isSeq(node) ? node.items : [];
  if (isMap(node)) {
    if (node.items.length > MAX_KEYS)
      throw new YamlRefusal(`has a mapping with more than ${count(MAX_KEYS)} keys`);
    const keys = new Set<unknown>();
    for (const { key } of node.items) {
      if (!isScalar(key)) throw walk.syntaxFault('a key that is not text', node.range?.[0] ?? 0);
      if (keys.has(key.value)) throw walk.syntaxFault('duplicate key', key.range?.[0] ?? 0);
      keys.add(key.value);
    }
    children = node.items.flatMap(({ key, value }) => [key, value]);
  }
  const size = children.reduce<number>((sum, child) => sum + expandedSize(child, depth + 1, walk), 1);
  if (node.anchor) walk.anchors.set(node.anchor, size);
  return size;
}
