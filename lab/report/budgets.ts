import type { BudgetResult, RunRecord } from '../run/record.ts';

/** The figure is given in full: rounded, one just past its limit would seem to meet it. */
export function budgetSentence(
  { budget, variant, value, mostlyFailed }: BudgetResult,
  { settings }: RunRecord,
): string {
  if (mostlyFailed) return `${budget}: most requests to ${variant} failed or got no reply`;
  if (value !== null) return `${budget}: ${variant} has ${Number(value.toFixed(3))}`;
  const hint = budget.startsWith('bystander.') && !settings.bystander ? ' (name a route with --bystander)' : '';
  return `${budget}: not measured for ${variant}${hint}`;
}
