import type { ExpectationResult, RunRecord, Trial } from '../../run/record.ts';
import { findingSentence } from '../finding.ts';
import { conditionsText, expectationText, warningLines } from '../notes.ts';
import { fullDiagnosis, shortDiagnoses } from './diagnosis.ts';
import { figuresTable, processesTable } from './figures.ts';
import { sparklines } from './sparklines.ts';
import { paint, paragraph, plain } from './style.ts';

export function conditions(record: RunRecord): string {
  return paint.dim(paragraph(conditionsText(record)));
}

export function title({ settings: { scenario, summary } }: RunRecord): string {
  return paragraph(paint.bold(plain(scenario)) + (summary ? `: ${plain(summary)}` : ''));
}

export function warnings(record: RunRecord): string {
  return warningLines(record)
    .map((line) => paint.yellow(paragraph(plain(line), 'Note: ')))
    .join('\n');
}

export function expectationLine(expectation: ExpectationResult): string {
  const { outcome, why } = expectation;
  const colour = outcome === 'held' ? paint.green : outcome === 'missed' ? paint.red : paint.dim;
  const lead = `${outcome === 'not applicable' ? 'n/a' : outcome}`.padEnd(8);
  return paragraph(plain(expectationText(expectation) + (outcome === 'held' ? '' : `: ${why}`)), lead).replace(
    lead,
    colour(lead),
  );
}

function processes(trials: Trial[]): string[] {
  return trials
    .filter((trial) => trial.processes.length > 1)
    .map(
      (trial) => `The figures above are of the worst of ${trial.processes.length} processes:\n${processesTable(trial)}`,
    );
}

/** A run with one trial for each variant. A lone service gets its diagnosis in full, and first. */
export function renderRun(record: RunRecord): string {
  const { trials, settings, expectations } = record;
  if (trials.length === 0) return '';
  const figures = [`${conditions(record)}\n\n${figuresTable(trials)}`, ...processes(trials), sparklines(trials)];
  const diagnosed = trials.filter(({ instrumentedBy }) => instrumentedBy === null);
  const blocks =
    settings.mode !== 'scenario' && diagnosed.length === 1
      ? [fullDiagnosis(diagnosed[0]), ...figures, warnings(record)]
      : [
          `${title(record)}\n${figures[0]}`,
          ...figures.slice(1),
          paint.bold(paragraph(plain(findingSentence(record)))),
          settings.mode === 'scenario'
            ? shortDiagnoses(diagnosed)
            : diagnosed.map((trial) => `${plain(trial.variant)}\n${fullDiagnosis(trial)}`).join('\n\n'),
          expectations
            .filter(({ outcome }) => outcome === 'missed')
            .map(expectationLine)
            .join('\n'),
          warnings(record),
          settings.lesson && paragraph(plain(settings.lesson)),
        ];
  return blocks.filter(Boolean).join('\n\n');
}
