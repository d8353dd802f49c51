import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, createReadStream, fstatSync, openSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { fromUser } from '../../lab/paths.ts';
import type { Lab } from '../../lab/run/lab.ts';
import { killTree, signalGroup } from '../../lab/target/process-tree.ts';
import { MAX_BYTES, MAX_LINES, placeLines, splitCrash } from './output.ts';
import type { Script } from './prepare.ts';
import { type Outcome, SLACK_VARIABLE, type Span, TRACE_VARIABLE } from './result.ts';

const MARKER_VARIABLE = 'LOOPLAB_ORDER_SCRIPT';
const WATCH_EVERY_MS = 20;

export interface RunSpec {
  script: Script;
  timeoutMs: number;
  /** The preload, for a traced run. */
  tracer?: string;
  /** In a traced run, how much longer every timer is. */
  slackMs?: number;
}

type Ending = Pick<Outcome, 'ending' | 'exitCode'>;

/** Runs the script to its end or to a limit. stdout and stderr share a file, which keeps their lines in order. */
async function execute(lab: Lab, spec: RunSpec, outputFile: string, traceFile: string): Promise<Ending> {
  const { script, tracer, timeoutMs, slackMs = 0 } = spec;
  const fd = openSync(outputFile, 'w');
  const child = spawn(process.execPath, [...script.nodeArgs, ...(tracer ? ['--require', tracer] : []), script.file], {
    cwd: fromUser(),
    env: {
      ...process.env,
      // A loader named in NODE_OPTIONS would change the order.
      NODE_OPTIONS: undefined,
      FORCE_COLOR: undefined,
      [MARKER_VARIABLE]: script.file,
      [TRACE_VARIABLE]: tracer && traceFile,
      [SLACK_VARIABLE]: tracer && String(slackMs),
    },
    detached: process.platform !== 'win32',
    stdio: ['ignore', fd, fd],
  });
  await once(child, 'spawn');
  const tree = { pid: child.pid as number, marker: `${MARKER_VARIABLE}=${script.file}` };
  const release = lab.workspace.guard(tree);
  const deadline = performance.now() + timeoutMs;
  let timedOut = false;
  const watch = setInterval(() => {
    timedOut = performance.now() > deadline;
    if (timedOut || lab.signal.aborted || fstatSync(fd).size > MAX_BYTES) signalGroup(tree, 'SIGKILL');
  }, WATCH_EVERY_MS);
  const [exitCode] = await once(child, 'exit');
  clearInterval(watch);
  killTree(tree);
  release();
  closeSync(fd);
  lab.signal.throwIfAborted();
  return { ending: exitCode !== null ? 'exit' : timedOut ? 'timeout' : 'signal', exitCode };
}

export async function runOnce(lab: Lab, spec: RunSpec): Promise<Outcome> {
  const { file, source } = spec.script;
  const [outputFile, traceFile] = [`${file}.output`, `${file}.trace`];
  await writeFile(traceFile, '');
  const ending = await execute(lab, spec, outputFile, traceFile);
  const output = await buffer(createReadStream(outputFile, { end: MAX_BYTES }));
  // What follows the last newline is empty, or a span that the kill cut short.
  const spans: Span[] = (await readFile(traceFile, 'utf8'))
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
  const { printed, error } = splitCrash(output.toString('latin1'));
  // Neither the copy's path nor the process id in a warning is the script's own doing.
  const tidy = (text: string): string =>
    text
      .replaceAll(pathToFileURL(file).href, () => source)
      .replaceAll(file, () => source)
      .replace(/^\(node:\d+\)/, '(node)');
  const lines = placeLines(printed, spans, MAX_LINES + 1).map((line) => ({ ...line, text: tidy(line.text) }));
  if (lines.length > MAX_LINES || output.length > MAX_BYTES)
    return { lines: lines.slice(0, MAX_LINES), ending: 'output-limit', exitCode: null, error: null };
  return { lines, ...ending, error: error && tidy(Buffer.from(error, 'latin1').toString()) };
}
