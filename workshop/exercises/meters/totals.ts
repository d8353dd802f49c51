export interface Totals {
  readings: number;
  wattHours: Record<string, number>;
}

export function addLine(totals: Totals, line: string): void {
  if (line.trim() === '') return;
  const { district, wattHours } = JSON.parse(line);
  totals.readings++;
  totals.wattHours[district] = (totals.wattHours[district] ?? 0) + wattHours;
}
