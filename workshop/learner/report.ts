// What the workshop prints.
import { formatMs, formatRatio, formatShare } from '../../lab/format.ts';
import { paint, paragraph, plain, table } from '../../lab/report/terminal/style.ts';
import { EXERCISES } from '../catalog.ts';
import type { Outcome } from '../grader/failure.ts';
import type { Verdict } from '../grader/grade.ts';
import type { Proof } from '../grader/verify.ts';
import { type Progress, standingOf } from './progress.ts';
import { typed } from './typed.ts';

const HEADLINES: Record<Outcome, string> = {
  passed: 'passed',
  syntax: 'does not compile',
  crashed: 'crashed',
  stuck: 'did not answer',
  wrong: 'wrong answer',
  shed: 'requests failed',
  slow: 'the answers are right, but it is still slow',
  blind: 'the metrics do not show what the loop did',
};

const mark = (good: boolean): string => (good ? paint.green('✓') : paint.red('✗'));
export const blocks = (...parts: (string | false | null)[]): string => parts.filter(Boolean).join('\n\n');

/** Commands are never wrapped, so that they can be copied. */
export function nextSteps(...steps: [label: string, words: string][]): string {
  const width = Math.max(...steps.map(([label]) => label.length)) + 2;
  return steps.map(([label, words]) => paint.dim(`${label}:`.padEnd(width)) + typed(words)).join('\n');
}

export function progressLine(progress: Progress): string {
  const passed = EXERCISES.map(({ name }) => standingOf(progress, name).passedAt !== null);
  const bar = passed.map((each) => (each ? paint.green('█') : paint.dim('░'))).join('');
  return `${bar} ${passed.filter(Boolean).length} of ${passed.length} passed`;
}

export function listing(progress: Progress): string {
  const lines = EXERCISES.map(({ name, title }, index) => {
    const done = standingOf(progress, name).passedAt ? mark(true) : ' ';
    return `${done} ${String(index + 1).padStart(2)}  ${paint.bold(name.padEnd(12))}${title}`;
  });
  return lines.join('\n');
}

export function verdictText({ exercise, outcome, reason, detail, requirements, figures }: Verdict): string {
  const compared = requirements.some(({ ratio }) => ratio !== undefined);
  const rows = requirements.map((each) => [each.label, each.measured, each.reference, each.needed, mark(each.met)]);
  return blocks(
    `${mark(outcome === 'passed')} ${paint.bold(exercise)}: ${HEADLINES[outcome]}`,
    reason && paragraph(reason.split('\n').map(plain).join('\n'), '  '),
    detail,
    rows.length > 0 && table(['', 'yours', compared ? 'starter' : 'true', 'needed', ''], rows),
    compared &&
      figures &&
      paragraph(
        `Yours under load: loop delay p99 ${formatMs(figures.loopDelayP99Ms)}, utilization ${formatShare(figures.utilization)}, pool wait p99 ${formatMs(figures.poolWaitP99Ms)}.`,
      ),
  );
}

export const PROOF_HEAD = `${' '.repeat(14)}${'starter'.padEnd(32)}solution`;

export function proofText({ starter, solution, faults }: Proof): string {
  const cell = ({ outcome, causes, requirements: [first] }: Verdict): string =>
    [outcome, first?.ratio !== undefined && `×${formatRatio(first.ratio)}`, causes[0] && `(${causes[0]})`]
      .filter(Boolean)
      .join(' ');
  const line = `${mark(faults.length === 0)} ${starter.exercise.padEnd(12)}${cell(starter).padEnd(32)}${cell(solution)}`;
  return [line, ...faults.map((fault) => paragraph(plain(fault), '    ')), starter.detail, solution.detail]
    .filter(Boolean)
    .join('\n');
}
