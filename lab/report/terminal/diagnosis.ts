import { formatMs } from '../../format.ts';
import type { Cause, Culprit, Finding, Trial } from '../../run/record.ts';
import { adviceFor } from '../advice.ts';
import { placeText } from '../notes.ts';
import { trialName } from './figures.ts';
import { fields, paint, paragraph, plain, WIDTH } from './style.ts';

const STACK_LINES = 4;

function causeText(cause: Cause): string {
  const colour =
    cause === 'healthy' ? paint.green : cause === 'unknown' || cause === 'waiting' ? paint.yellow : paint.red;
  return paint.bold(colour(cause));
}

export function culpritParts(culprit: Culprit, withTime = true): string[] {
  const { function: name, route, blockedMs, via } = culprit;
  const parts = [
    paint.bold(plain(name)),
    plain(placeText(culprit)),
    plain(route ?? '(background)'),
    withTime && formatMs(blockedMs),
    via && `→ ${plain(via)}`,
  ];
  return parts.filter((part): part is string => Boolean(part));
}

const headline = ({ cause, summary }: Finding): string => `${causeText(cause)}: ${plain(summary)}`;
const clipped = (text: string): string => (text.length > WIDTH ? `${text.slice(0, WIDTH - 1)}…` : text);

function culpritLines(culprit: Culprit, index: number): string[] {
  const { source, line, stack } = culprit;
  const frames = index === 0 ? stack.slice(0, STACK_LINES) : [];
  return [
    fields(culpritParts(culprit), `  ${index + 1}. `),
    ...(source ? [clipped(`     ${line} │ ${plain(source)}`)] : []),
    ...frames.map((frame) =>
      paint.dim(clipped(plain(`       at ${frame.function}${frame.file && ` (${placeText(frame)})`}`))),
    ),
  ];
}

/** Every cause with its evidence, culprits and advice, the worst first. */
export function fullDiagnosis({ diagnosis }: Trial): string {
  const blocks = diagnosis.findings.map((finding) => {
    const culprits = diagnosis.culprits.filter(({ cause }) => cause === finding.cause);
    const { text, scenario } = adviceFor(finding.cause, culprits[0]);
    return [
      paragraph(headline(finding)),
      ...culprits.flatMap(culpritLines),
      ...finding.evidence.map((line, i) => paragraph(plain(line), i === 0 ? '  Evidence:   ' : ' '.repeat(14))),
      paragraph(text, '  What to do: '),
      ...(scenario ? [`  See it:     looplab scenario ${scenario}`] : []),
    ].join('\n');
  });
  return blocks.join('\n\n');
}

/** For each trial, its causes and the top culprit of each. */
export function shortDiagnoses(trials: Trial[]): string {
  const width = Math.min(Math.max(...trials.map((trial) => trialName(trial).length)), 20) + 2;
  const linesOf = (trial: Trial): string[] =>
    trial.diagnosis.findings.flatMap((finding, i) => {
      const culprit = trial.diagnosis.culprits.find(({ cause }) => cause === finding.cause);
      const lead = i === 0 ? trialName(trial).slice(0, 20) : '';
      return [
        paragraph(headline(finding), lead.padEnd(width)),
        ...(culprit ? [fields(culpritParts(culprit), ' '.repeat(width + 2))] : []),
      ];
    });
  return trials.flatMap(linesOf).join('\n');
}
