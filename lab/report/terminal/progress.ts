import { clearLine, cursorTo } from 'node:readline';
import { now } from '../../clock.ts';
import { formatSpan } from '../../format.ts';
import type { RunObserver } from '../../run/observer.ts';
import { plain, WIDTH } from './style.ts';

const BAR = 20;

/** Redraws the current line of stderr, if that is a terminal. */
export function statusLine(text: string): void {
  const { stderr } = process;
  if (!stderr.isTTY) return;
  cursorTo(stderr, 0);
  stderr.write(text.slice(0, Math.min(stderr.columns || WIDTH, WIDTH) - 1));
  clearLine(stderr, 1);
}

/** Progress on stderr: one line that redraws itself on a terminal, and a line for each trial in a pipe. */
export function progress(name: string, trialCount: number | null, showTimeLeft = false): RunObserver {
  const { stderr } = process;
  let label = '';
  let started = 0;
  let beganAt = 0;

  /** By the pace of the trials so far. */
  function timeLeft(): string {
    beganAt ||= now();
    if (!showTimeLeft || trialCount === null || started === 0) return '';
    return `, ${formatSpan(((now() - beganAt) / started) * (trialCount - started))} left`;
  }

  const draw = (state: string): void => statusLine(state && `${label}  ${state}`);

  return {
    targetStarting({ variant }) {
      const count = trialCount === null ? '' : `/${trialCount}${timeLeft()}`;
      label = plain(`[${++started}${count}] ${name}: ${variant}`).slice(0, 57);
      if (stderr.isTTY) draw('starting');
      else stderr.write(`${label}\n`);
    },
    trialStarted: () => draw('warming up'),
    slice({ durationMs }, { atMs, lengthMs }) {
      const done = Math.round(((atMs + lengthMs) / (durationMs ?? Number.POSITIVE_INFINITY)) * BAR);
      draw('█'.repeat(done).padEnd(BAR, '░'));
    },
    trialEnded: () => draw(''),
    runEnding: () => draw(''),
  };
}
