// Header values, bodies, query strings and the environment never reach a record, a report or a metric label.

export function withoutQuery(path: string): string {
  const end = path.search(/[?#]/);
  return end === -1 ? path : path.slice(0, end);
}

/** A segment with a digit (but "v2"), an @ or an escape, or a very long one, is a value rather than a name. */
const VALUE_SEGMENT = /\/(?!v\d+(?:\/|$))(?:[^/]*[\d@%][^/]*|[^/]{32,})/g;

/** Stands in for a route pattern where no framework gives one: "/users/42?token=x" becomes "/users/:id". */
export function maskPath(path: string): string {
  return withoutQuery(path).slice(0, 200).replace(VALUE_SEGMENT, '/:id');
}

const SHELL_VALUE = String.raw`(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s"'\\])*`;
const ASSIGNMENT = new RegExp(String.raw`(^|[\s;&|("'=])([A-Za-z_]\w*=)${SHELL_VALUE}`, 'g');
const SECRET_FLAG = new RegExp(String.raw`(--?[\w-]*(?:key|token|secret|pass|auth)[\w-]*[= ])${SHELL_VALUE}`, 'gi');

function maskText(text: string): string {
  return text
    .replace(ASSIGNMENT, '$1$2…')
    .replace(SECRET_FLAG, '$1…')
    .replace(/:\/\/[^\s/]*@/g, '://…@')
    .replace(/\?[^\s"']+/g, '?…');
}

/** A command as it may be recorded: with no value of a variable, a secret-looking flag, or a URL's login or query. */
export function maskCommand(command: string | string[]): string {
  // A word may be a line for a shell, whose own quotes are lost once it is quoted.
  const quoted = (word: string): string =>
    word.replace(/^((?:[\w-]+=)*)(.*[\s"'].*)$/s, (_, key, rest) => key + JSON.stringify(maskText(rest)));
  return maskText(typeof command === 'string' ? command : command.map(quoted).join(' '));
}
