import type { Culprit, Diagnosis } from '../../run/record.ts';
import { rounded } from '../histogram.ts';
import { sum } from '../span.ts';
import type { Detector, Evidence } from './evidence.ts';
import { healthyOrUnknown, mostlyErrors, waiting } from './replies.ts';
import { blocking, collector, saturated, starvation, unexplainedStalls } from './stalls.ts';
import { threadpool } from './threadpool.ts';

const DETECTORS: Detector[] = [blocking, starvation, collector, saturated, threadpool, waiting];
const CULPRITS_PER_CAUSE = 5;
/** A smaller part of a cause's time is a stray sample or two. */
const CULPRIT_PART = 0.05;
/** Node's own code runs between all callbacks, and no one can mend it, so it takes more to be named. */
const NODE_PART = 0.25;

export function diagnose(evidence: Evidence): Diagnosis {
  const errors = mostlyErrors(evidence);
  if (errors) return { cause: errors.cause, findings: [errors], culprits: [] };

  const found = DETECTORS.map((detector) => detector(evidence)).filter((finding) => finding !== null);
  if (found.length === 0) found.push(unexplainedStalls(evidence) ?? healthyOrUnknown(evidence));
  const findings = found.sort((a, b) => b.costMs - a.costMs).map((each) => ({ ...each, costMs: rounded(each.costMs) }));
  const culprits = findings.flatMap(({ cause }) => {
    const charged = evidence.culprits.filter((culprit) => culprit.cause === cause);
    const totalMs = sum(charged.map(({ blockedMs }) => blockedMs));
    const inNode = ({ file }: Culprit): boolean => file.startsWith('node:');
    return charged
      .filter((each) => each.blockedMs > totalMs * (inNode(each) ? NODE_PART : CULPRIT_PART))
      .filter((each) => cause !== 'gc' || !inNode(each))
      .slice(0, CULPRITS_PER_CAUSE);
  });
  return { cause: findings[0].cause, findings, culprits };
}
