import { type ChildProcess, spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { LabError } from '../errors.ts';
import { CULPRITS_VARIABLE, SOCKET_VARIABLE } from '../probe/protocol.ts';
import { freePort } from './free-port.ts';
import { ProbeLink } from './probe-link.ts';
import { killTree, type ProcessTree, signalGroup } from './process-tree.ts';
import type { Workspace } from './workspace.ts';

const STDERR_TAIL_CHARS = 4000;
const STDERR_TAIL_LINES = 20;
/** How long a target has to shut down by itself. */
const GRACE_MS = 2000;

export interface TargetSpec {
  /** A string runs in the shell. */
  command: string | string[];
  cwd: string;
  env: Record<string, string>;
  /** The port to load, where the target ignores PORT. */
  port?: number;
  /** Hands the target the lab's stdin, stdout and stderr, or sends its stdout to stderr too. By default it is silent. */
  output?: 'inherit' | 'stderr';
}

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
  /** Why the command could not be started at all. */
  error?: Error;
}

/** A running command with the probe preloaded, in a process group of its own. */
export class Target {
  readonly spec: TargetSpec;
  readonly link: ProbeLink;
  /** What the target found in PORT. */
  readonly offeredPort: number;
  readonly exited: Promise<Exit>;
  exit: Exit | null = null;
  readonly #tree: ProcessTree | null;
  readonly #release: () => void;
  readonly #child: ChildProcess;
  #stderr = '';

  static async start(workspace: Workspace, spec: TargetSpec, findCulprits: boolean): Promise<Target> {
    const link = new ProbeLink(workspace.dir);
    await link.open();
    const port = spec.port ?? (Number(spec.env.PORT) || (await freePort()));
    const env: NodeJS.ProcessEnv = { ...process.env, ...spec.env };
    env.PORT = String(port);
    env.NODE_OPTIONS = `--require ${JSON.stringify(workspace.probe)} ${env.NODE_OPTIONS ?? ''}`.trim();
    env[SOCKET_VARIABLE] = link.path;
    env[CULPRITS_VARIABLE] = findCulprits ? '1' : '0';
    return new Target(workspace, spec, link, env);
  }

  private constructor(workspace: Workspace, spec: TargetSpec, link: ProbeLink, env: NodeJS.ProcessEnv) {
    this.spec = spec;
    this.link = link;
    this.offeredPort = Number(env.PORT);
    const [program, ...args] = [spec.command].flat();
    const child = spawn(program, args, {
      cwd: spec.cwd,
      env,
      shell: typeof spec.command === 'string',
      detached: process.platform !== 'win32',
      stdio: spec.output ? [0, spec.output === 'stderr' ? 2 : 1, 2] : ['ignore', 'ignore', 'pipe'],
    });
    this.#child = child;
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.#stderr = (this.#stderr + text).slice(-STDERR_TAIL_CHARS);
    });
    this.#tree = child.pid ? { pid: child.pid, marker: `${SOCKET_VARIABLE}=${link.path}` } : null;
    this.#release = this.#tree ? workspace.guard(this.#tree) : () => {};
    this.exited = new Promise<Exit>((resolve) => {
      child.on('exit', (code, signal) => resolve({ code, signal }));
      child.on('error', (error) => resolve({ code: null, signal: null, error }));
    }).then((exit) => (this.exit = exit));
  }

  signal(name: NodeJS.Signals): void {
    if (this.#tree) signalGroup(this.#tree, name);
  }

  /** Signals the command alone, as `kill` would. A launcher that dies of the signal has not passed it on, so then its children get it. */
  forward(name: NodeJS.Signals): void {
    if (!this.#child.kill(name)) this.signal(name);
    else void this.exited.then(({ signal }) => signal === name && this.signal(name));
  }

  /** An error about the target, with the end of its stderr. */
  async failure(message: string): Promise<LabError> {
    // A dying process's last words arrive just after the news of its death.
    await sleep(50);
    const text = stripVTControlCharacters(this.#stderr).trimEnd();
    const hint = /EADDRINUSE/.test(text)
      ? ' Its port is taken: stop what holds it, or have the service listen on PORT.'
      : /heap out of memory/.test(text)
        ? ' It ran out of memory.'
        : '';
    const tail = text.split('\n').slice(-STDERR_TAIL_LINES).join('\n');
    return new LabError(message + hint, tail && `The end of its stderr:\n${tail.replace(/^/gm, '  ')}`);
  }

  async stop(graceMs: number = GRACE_MS, signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    this.signal(signal);
    // A launcher ends before the service behind it has shut down.
    for (let waited = 0; waited < graceMs && (!this.exit || this.link.processes.size > 0); waited += 10)
      await sleep(10);
    if (this.#tree) killTree(this.#tree);
    await this.exited;
    this.#child.stderr?.destroy();
    this.link.close();
    this.#release();
  }
}

export function describeExit({ code, signal, error }: Exit): string {
  if (error) return `could not be started (${error.message})`;
  return signal ? `was ended by ${signal}` : `exited with code ${code}`;
}
