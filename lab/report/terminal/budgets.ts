import type { RunRecord } from '../../run/record.ts';
import { budgetSentence } from '../budgets.ts';
import { paint, paragraph, plain } from './style.ts';

export function budgetLines(record: RunRecord): string {
  return record.budgets
    .map((each) => {
      const lead = each.met ? 'Budget met:    ' : 'Budget missed: ';
      const colour = each.met ? paint.green : paint.red;
      return paragraph(plain(budgetSentence(each, record)), lead).replace(lead, colour(lead));
    })
    .join('\n');
}
