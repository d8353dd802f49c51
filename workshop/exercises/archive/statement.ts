// Stands in for the database.
export function statementOf(account: number): string {
  const lines = Array.from({ length: 900 }, (_, i) => {
    const cents = (account * (i + 7) ** 2) % 99_991;
    return `${account};${i};${cents % 3 === 0 ? 'card payment' : 'direct debit'};${cents};EUR`;
  });
  return lines.join('\n');
}
