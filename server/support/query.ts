import type { FastifyRequest, RouteShorthandOptions } from 'fastify';

/** A request with one query parameter, which Fastify has already checked. */
export type Query<Name extends string, Value = number> = FastifyRequest<{ Querystring: Record<Name, Value> }>;

function parameter(name: string, schema: object): Pick<RouteShorthandOptions, 'schema'> {
  return { schema: { querystring: { type: 'object', properties: { [name]: schema } } } };
}

/** Route options for a size. Past `max` Fastify answers 400 before the handler runs. */
export function size(name: string, { usual, max }: { usual: number; max: number }): ReturnType<typeof parameter> {
  return parameter(name, { type: 'integer', minimum: 1, maximum: max, default: usual });
}

/** Route options for one of a few words. */
export function choice(name: string, choices: string[], usual: string): ReturnType<typeof parameter> {
  return parameter(name, { type: 'string', enum: choices, default: usual });
}

/** One of a few words from the environment, for variants that differ in a setting rather than a route. */
export function setting<Choice extends string>(name: string, choices: Choice[], usual: Choice): Choice {
  const value = (process.env[name] ?? usual) as Choice;
  if (!choices.includes(value)) throw new Error(`${name} is "${value}". Set it to one of: ${choices.join(', ')}`);
  return value;
}
