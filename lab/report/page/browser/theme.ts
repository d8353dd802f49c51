// The style sheet holds the colours. A canvas cannot read its variables, so they are resolved here.
import { element } from './dom.ts';

const prefersDark = matchMedia('(prefers-color-scheme: dark)');
const changes = new EventTarget();
const resolved = new Map<string, string>();

export const FONT = 'system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif';

export function colour(name: string): string {
  if (!resolved.has(name)) {
    const sample = document.body.appendChild(element('i', ''));
    sample.style.color = `var(--${name})`;
    resolved.set(name, getComputedStyle(sample).color);
    sample.remove();
  }
  return resolved.get(name) as string;
}

export const translucent = (name: string, alpha: number): string => colour(name).replace(')', `, ${alpha})`);

function changed(): void {
  resolved.clear();
  changes.dispatchEvent(new Event('change'));
}

prefersDark.addEventListener('change', changed);

export function toggleTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === 'dark' : prefersDark.matches;
  dataset.theme = dark ? 'light' : 'dark';
  changed();
}

export function onTheme(listener: () => void, signal: AbortSignal): void {
  changes.addEventListener('change', listener, { signal });
}
