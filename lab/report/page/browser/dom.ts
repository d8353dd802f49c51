/** An element with a class and children. Strings become text nodes, so a name can never be markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function button(className: string, onClick: () => void, ...children: (Node | string)[]): HTMLButtonElement {
  const made = element('button', className, ...children);
  made.addEventListener('click', onClick);
  return made;
}

/** Makes a chart a tab stop that answers these keys. */
export function withKeys(
  chart: HTMLElement,
  label: string,
  keys: Record<string, (event: KeyboardEvent) => void>,
  signal: AbortSignal,
): void {
  Object.assign(chart, { tabIndex: 0, role: 'application', ariaLabel: label });
  const onKey = (event: KeyboardEvent): void => {
    if (event.target !== chart || event.ctrlKey || event.metaKey || event.altKey || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key](event);
  };
  chart.addEventListener('keydown', onKey, { signal });
}

/** Calls back whenever the element's size has changed, until the signal ends it. */
export function onResize(box: HTMLElement, changed: () => void, signal: AbortSignal): void {
  const sizeNow = (): string => `${box.clientWidth} ${box.clientHeight}`;
  let size = sizeNow();
  const observer = new ResizeObserver(() => {
    if (sizeNow() === size || box.clientWidth === 0) return;
    size = sizeNow();
    changed();
  });
  observer.observe(box);
  signal.addEventListener('abort', () => observer.disconnect());
}
