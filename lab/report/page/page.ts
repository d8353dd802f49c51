import type { RunRecord } from '../../run/record.ts';
import type { Drawings, Page } from './data.ts';
import { batchesOf, groupOf, groupsOf } from './groups.ts';
import { html } from './markup.ts';
import { comparisons } from './sections/comparisons.ts';
import { diagnoses, flameGraphs } from './sections/diagnosis.ts';
import { budgets, figures, lesson, setup } from './sections/figures.ts';
import { heading } from './sections/heading.ts';
import { capacitySection, sweepSection } from './sections/knobs.ts';
import { overTime } from './sections/time.ts';

export interface Live {
  /** What the run is doing, until it has ended. */
  activity?: string;
  /** The trial that it has reached. */
  current?: { variant: string; round: number };
}

/** The page's content. A run that is still going shows only the trials of its current round. */
export function pageOf(record: RunRecord, live?: Live): Page {
  const { settings, sweep, capacity } = record;
  const running = live?.activity !== undefined;
  const batches = batchesOf(record);
  const current = record.trials.filter(({ variant, round }) =>
    capacity ? variant === live?.current?.variant : round === live?.current?.round,
  );
  const groups = running ? [groupOf(record, ['', current])] : groupsOf(record, batches);
  const drawings: Drawings = { groups, plots: [], flames: [] };

  const causes = diagnoses(record);
  // Of a lone service the reader wants the line first; of several variants, how they differ.
  const lone = settings.variants.length === 1 && !capacity && !running;
  const sections = [
    budgets(record),
    sweep && sweepSection(sweep, drawings),
    capacity && capacitySection(capacity, drawings),
    comparisons(record),
    lone && causes,
    overTime(groups, batches.length, running),
    figures(record, live !== undefined),
    !lone && causes,
    flameGraphs(record, drawings),
    lesson(record),
  ];
  const body = html`${heading(record, live?.activity)}<main>${sections}</main>${setup(record)}`;
  return { title: `${settings.scenario} · looplab`, body: body.text, drawings };
}
