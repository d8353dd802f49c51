// The workshop's commands that run a service without grading it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { EXIT } from '../../lab/errors.ts';
import { freePort } from '../../lab/target/free-port.ts';
import { buildService, scenarioOf, starterDir } from '../../workshop/grader/service.ts';
import { chooseExercise, copyOf, openHome } from '../../workshop/learner/home.ts';
import { withLab } from '../conduct.ts';
import { runVariants } from '../run-variants.ts';

const DEFAULT_PORT = 3000;
const DIAGNOSE_SECONDS = 5;

/** Starts the service as a plain command would, so that `diagnose` and `study` can take it as their target. */
export async function run(word: string | undefined, { starter }: { starter?: boolean }): Promise<void> {
  const home = await openHome();
  const exercise = chooseExercise(home, word);
  await withLab(async ({ workspace, signal }) => {
    const sourceDir = starter ? starterDir(exercise) : copyOf(home, exercise);
    const { command, cwd, env } = await buildService(workspace, exercise, sourceDir);
    const PORT = process.env.PORT ?? String(await freePort(DEFAULT_PORT));
    if (signal.aborted) return;
    console.error(
      `Starting ${exercise.name} at http://127.0.0.1:${PORT} (Ctrl-C stops it)\nIts data is in ${env.DATA_DIR}`,
    );
    // As with node --env-file, the real environment wins, which lets `study --sweep` vary a setting.
    const child = spawn(command[0], command.slice(1), {
      cwd,
      env: { ...env, ...process.env, DATA_DIR: env.DATA_DIR, PORT },
      stdio: 'inherit',
    });
    signal.addEventListener('abort', () => child.kill('SIGKILL'));
    const [code] = await once(child, 'exit');
    process.exitCode = signal.aborted ? EXIT.interrupted : (code ?? EXIT.failed);
  });
}

/** `looplab diagnose`, with the grader's load. */
export async function diagnose(word?: string): Promise<void> {
  const home = await openHome();
  const exercise = chooseExercise(home, word);
  await withLab(async (lab) => {
    const service = await buildService(lab.workspace, exercise, copyOf(home, exercise));
    const scenario = scenarioOf(exercise, service);
    // One more connection stands in for the grader's checked requests.
    const load = { ...scenario.load, connections: (scenario.load?.connections ?? 0) + 1 };
    const out = join(home.dir, 'runs');
    await runVariants(lab, 'diagnose', { ...scenario, load, durationSeconds: DIAGNOSE_SECONDS }, { out });
  });
}
