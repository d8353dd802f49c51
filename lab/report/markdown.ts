// A record as GitHub's Markdown, for a pull request: the answer first, then the figures, then the small print.
import type { RunRecord, Trial } from '../run/record.ts';
import { budgetSentence } from './budgets.ts';
import { capacityMethod } from './capacity.ts';
import { diagnosisSentence, findingSentence } from './finding.ts';
import { comparisonGrid, type Grid, stepGrid, sweepGrid } from './grids.ts';
import { conditionsText, expectationText, placeText, warningLines } from './notes.ts';
import { byCandidate, commandLines, gateFailures, gateSentence, methodSentence, studyNotes } from './study.ts';
import { sweepDetails } from './sweep.ts';
import { figuresGrid, trialName } from './terminal/figures.ts';
import { plain } from './terminal/style.ts';

const CULPRITS = 3;

/** Text stays text. A backslash does not stop GitHub's mentions, references, emoji and links, but a comment does. */
export function escaped(text: string): string {
  return plain(text)
    .trim()
    .replace(/[\\`*[\]<>|~&$#]|(?<![a-z\d])_|_(?![a-z\d])|^[-+](?= )|(?<=^\d+)[.)](?= )/gi, '\\$&')
    .replace(/[@#](?=\w)|:(?=\/\/|[\w+-]+:)|www(?=\.)/gi, '$&<!-- -->');
}

function table({ head, rows }: Grid): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  const aligns = head.map((_, i) => (i === 0 ? ':--' : '--:'));
  return [line(head.map(escaped)), line(aligns), ...rows.map((row) => line(row.map(escaped)))].join('\n');
}

const list = (lines: string[]): string => lines.map((line) => `- ${escaped(line)}`).join('\n');
const section = (name: string, grid: Grid): string => `#### ${escaped(name)}\n\n${table(grid)}`;

function diagnosisLines(trial: Trial): string[] {
  const culprits = trial.diagnosis.culprits
    .slice(0, CULPRITS)
    .map((culprit) => `${culprit.function} at ${placeText(culprit)}, ${culprit.route ?? 'in the background'}`);
  return [list([`${trialName(trial)} is ${diagnosisSentence(trial)}`]), ...culprits.map((line) => `  ${list([line])}`)];
}

function figures({ capacity, sweep, study, comparisons, trials }: RunRecord): string[] {
  if (capacity) return capacity.results.map((result) => section(result.variant, stepGrid(capacity, result)));
  if (sweep) return [table(sweepGrid(sweep)), list(sweepDetails(sweep))];
  if (study)
    return byCandidate(comparisons).map((own) =>
      section(`${own[0].candidate} against ${own[0].baseline}`, comparisonGrid(own)),
    );
  return trials.length > 0 ? [table(figuresGrid(trials)), trials.flatMap(diagnosisLines).join('\n')] : [];
}

function gates(record: RunRecord): string[] {
  return [
    ...gateFailures(record).map((each) => `Gate failed: ${gateSentence(each)}`),
    ...record.budgets.map((each) => `Budget ${each.met ? 'met' : 'missed'}: ${budgetSentence(each, record)}`),
    ...record.expectations
      .filter(({ outcome }) => outcome === 'missed')
      .map((each) => `Expectation missed: ${expectationText(each)}`),
  ];
}

export function renderMarkdown(record: RunRecord): string {
  const { settings, environment, status, error, trials, capacity } = record;
  const unfinished = {
    complete: null,
    running: 'The run did not end.',
    interrupted: 'The run was interrupted.',
    failed: error,
  };
  const smallPrint = [
    trials.length > 0 && `${conditionsText(record)}, ${environment.cpu}, looplab ${environment.looplab}.`,
    capacity ? capacityMethod(capacity) : methodSentence(record),
  ].filter(Boolean);
  const notes = [
    unfinished[status] ?? [],
    gates(record),
    studyNotes(record),
    warningLines(record),
    commandLines(record),
  ];
  const blocks = [
    `### ${escaped(`looplab ${settings.mode}: ${[settings.scenario, settings.summary].filter(Boolean).join(', ')}`)}`,
    `**${escaped(findingSentence(record))}**`,
    ...figures(record),
    list(notes.flat()),
    smallPrint.length > 0 && `<sub>${escaped(smallPrint.join(' '))}</sub>`,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
