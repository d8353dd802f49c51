// The parts that exams build their questions from.
import { randomInt } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Question } from '../exercise.ts';

const EXCERPT_CHARS = 120;

export function excerpt(text: string): string {
  return text.length > EXCERPT_CHARS ? `${text.slice(0, EXCERPT_CHARS)}…` : text || '(nothing)';
}

export const pick = <Item>(items: ArrayLike<Item>): Item => items[randomInt(items.length)];

export function randomText(length: number, alphabet = 'abcdefghijklmnopqrstuvwxyz'): string {
  return Array.from({ length }, () => pick(alphabet)).join('');
}

/** Where two JSON values first differ, or null if they are equal. */
export function difference(actual: unknown, expected: unknown, at = ''): string | null {
  if (isDeepStrictEqual(actual, expected)) return null;
  const subject = at || 'the reply';
  if (Array.isArray(actual) && Array.isArray(expected) && actual.length !== expected.length)
    return `${subject} has ${actual.length} items, and should have ${expected.length}`;
  if (actual instanceof Object && expected instanceof Object) {
    for (const [key, value] of Object.entries(expected)) {
      const inner = Array.isArray(expected) ? `${at}[${key}]` : `${at}${at && '.'}${key}`;
      const found = difference(Reflect.get(actual, key), value, inner);
      if (found) return found;
    }
  }
  const shown = (value: unknown): string => (value === undefined ? 'missing' : excerpt(JSON.stringify(value)));
  return `${subject} is ${shown(actual)}, and should be ${shown(expected)}`;
}

/** For a reply in JSON, whose fields `fault` examines. */
export function json(fault: (reply: Record<string, unknown>) => ReturnType<Question['fault']>): Question['fault'] {
  return (body) => {
    let reply: Record<string, unknown> | null;
    try {
      reply = JSON.parse(body.toString());
    } catch {
      return `the reply is not valid JSON: ${excerpt(body.toString())}`;
    }
    return reply === null ? 'the reply is null' : fault(reply);
  };
}

/** For a reply that must equal a value. That is worked out only if the reply is checked. */
export function equals(expected: () => unknown): Question['fault'] {
  return json(async (reply) => difference(reply, await expected()));
}

/** A request that must be turned down with this status. */
export function refused(status: number, request: Omit<Question, 'fault'>): Question {
  return { ...request, status, fault: () => null };
}

export function post(path: string, value: unknown): Omit<Question, 'fault'> {
  return { path, body: JSON.stringify(value), headers: { 'content-type': 'application/json' } };
}
