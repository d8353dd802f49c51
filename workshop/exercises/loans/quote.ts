import { expectedLoss, type Loan } from './risk-model.ts';

export async function quote(loan: Loan): Promise<Loan & { riskCents: number }> {
  return { ...loan, riskCents: expectedLoss(loan) };
}
