import type { Diagnosis } from '../../run/record.ts';
import { rounded } from '../histogram.ts';
import { sum } from '../span.ts';
import type { Detector, Evidence } from './evidence.ts';
import { healthyOrUnknown, mostlyErrors, waiting } from './replies.ts';
import { blocking, collector, saturated, starvation, unexplainedStalls } from './stalls.ts';
import { threadpool } from './threadpool.ts';

const DETECTORS: Detector[] = [blocking, starvation, collector, saturated, threadpool, waiting];
const CULPRITS_PER_CAUSE = 5;
/** A smaller part of a cause's time is a stray sample or two. */
const CULPRIT_PART = 0.03;

export function diagnose(evidence: Evidence): Diagnosis {
  const errors = mostlyErrors(evidence);
  if (errors) return { cause: errors.cause, findings: [errors], culprits: [] };

  const found = DETECTORS.map((detector) => detector(evidence)).filter((finding) => finding !== null);
  if (found.length === 0) found.push(unexplainedStalls(evidence) ?? healthyOrUnknown(evidence));
  const findings = found.sort((a, b) => b.costMs - a.costMs).map((each) => ({ ...each, costMs: rounded(each.costMs) }));
  const culprits = findings.flatMap(({ cause }) => {
    const charged = evidence.culprits.filter((culprit) => culprit.cause === cause);
    const totalMs = sum(charged.map(({ blockedMs }) => blockedMs));
    return charged.filter(({ blockedMs }) => blockedMs > totalMs * CULPRIT_PART).slice(0, CULPRITS_PER_CAUSE);
  });
  return { cause: findings[0].cause, findings, culprits };
}
