// Preloaded with --require, since --import would send a CommonJS script through the ES module loader and so reorder it.
import { createHook } from 'node:async_hooks';
import { fstatSync, openSync, writeSync } from 'node:fs';
import { currentPlace, watchCallbacks } from './place.ts';
import { SLACK_VARIABLE, type Span, TRACE_VARIABLE } from './result.ts';

/** Both streams go to one file, which Node writes synchronously, so its size says which bytes a write produced. */
function traceWrites(stream: NodeJS.WriteStream, traceFd: number): void {
  const { write } = stream;
  stream.write = (...args: unknown[]): boolean => {
    const start = fstatSync(1).size;
    const accepted = Reflect.apply(write, stream, args);
    const span: Span = { start, end: fstatSync(1).size, place: currentPlace() };
    writeSync(traceFd, `${JSON.stringify(span)}\n`);
    return accepted;
  };
}

/** Node files a timer under this field just after the hook has seen it. */
function lengthenTimers(slackMs: number): void {
  createHook({
    init(_id, type, _trigger, timer: { _idleTimeout: number }) {
      if (type === 'Timeout') timer._idleTimeout += slackMs;
    },
  }).enable();
}

const traceFile = process.env[TRACE_VARIABLE];
// Workers and forks inherit the preload, and must stay out of the trace.
delete process.env[TRACE_VARIABLE];

if (traceFile) {
  const traceFd = openSync(traceFile, 'a');
  for (const name of ['stdout', 'stderr'] as const) {
    // Node makes each stream at its first use, which takes long enough to decide a race. That must stay where it is.
    const original = Object.getOwnPropertyDescriptor(process, name) as PropertyDescriptor;
    Object.defineProperty(process, name, {
      ...original,
      get() {
        Object.defineProperty(process, name, original);
        traceWrites(process[name], traceFd);
        return process[name];
      },
    });
  }
  watchCallbacks();
  const slackMs = Number(process.env[SLACK_VARIABLE]);
  if (slackMs > 0) lengthenTimers(slackMs);
}
