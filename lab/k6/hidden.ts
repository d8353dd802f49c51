// A script is committed and a manifest is shown to all who can read the namespace, so neither holds a secret.
import { createHash } from 'node:crypto';
import { UsageError } from '../errors.ts';

/** These describe the body or the wanted reply. Any other header may be a credential. */
const PLAIN_HEADER = /^(accept(-\w+)?|content-(type|encoding|language)|cache-control|user-agent)$/;
const CREDENTIAL_PARAMETER = /key|token|secret|pass|pwd|auth|sig|session|credential|jwt/i;
const MAX_VARIABLES = 100;

export const literal = (value: unknown): string => JSON.stringify(value);

/** Takes the secrets out of requests, and gives the k6 code that puts them back. */
export class Hidden {
  /** In the order of their first use. */
  readonly variables: string[] = [];
  /** Body `n` is `bodies[n - 1]`. */
  readonly bodies: Uint8Array[] = [];
  readonly #variableOf = new Map<string, string>();
  readonly #indexOf = new Map<string, number>();

  header(name: string, value: string): string {
    return PLAIN_HEADER.test(name) ? literal(value) : this.#variable(`HEADER_${name}`, value);
  }

  path(path: string): string {
    // The groups fall at the odd indexes.
    const parts = path.split(/((?<=[?&])[^?&=]+=[^&]*)/);
    const code = parts.map((part, i) => {
      const [name] = part.split('=');
      if (i % 2 === 0 || !CREDENTIAL_PARAMETER.test(name)) return literal(part).slice(1, -1);
      const variable = this.#variable(`QUERY_${name}`, part.slice(name.length));
      return `${literal(`${name}=`).slice(1, -1)}" + encodeURIComponent(${variable}) + "`;
    });
    return `"${code.join('')}"`.replace(/\) \+ ""$/, ')');
  }

  body(bytes: Uint8Array): string {
    const digest = createHash('sha256').update(bytes).digest('hex');
    if (!this.#indexOf.has(digest)) this.#indexOf.set(digest, this.bodies.push(bytes) - 1);
    return `BODIES[${this.#indexOf.get(digest)}]`;
  }

  /** A second value under one name, such as another user's token, gets a numbered variable. */
  #variable(wanted: string, value: string): string {
    const key = `${wanted} ${value}`;
    if (!this.#variableOf.has(key)) {
      const base = wanted.toUpperCase().replace(/\W/g, '_');
      let name = base;
      for (let n = 2; this.variables.includes(name); n++) name = `${base}_${n}`;
      this.#variableOf.set(key, name);
      if (this.variables.push(name) > MAX_VARIABLES)
        throw new UsageError(
          `The requests hold over ${MAX_VARIABLES} different header values or credentials, such as ${base}, and each would need its own variable. Export a mix with fewer.`,
        );
    }
    return `__ENV.${this.#variableOf.get(key)}`;
  }
}
