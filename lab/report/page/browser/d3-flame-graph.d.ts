// The package has no types. These are the parts in use.
declare module 'd3-flame-graph' {
  export interface Cell<Data> {
    data: Data;
    /** Zero while it is zoomed out of view. */
    value: number;
    parent: Cell<Data> | null;
    children?: Cell<Data>[];
  }

  interface FlameGraph<Data> {
    (selection: unknown): void;
    width(pixels: number): this;
    cellHeight(pixels: number): this;
    minFrameSize(pixels: number): this;
    transitionDuration(ms: number): this;
    inverted(rootOnTop: boolean): this;
    resetHeightOnZoom(reset: boolean): this;
    getName(name: (cell: Cell<Data>) => string): this;
    setColorMapper(colour: (cell: Cell<Data>) => string): this;
    setLabelHandler(label: (cell: Cell<Data>) => string): this;
    setDetailsHandler(show: (label: string | null) => void): this;
    update(): void;
    zoomTo(cell: Cell<Data>): void;
    resetZoom(): void;
  }

  export default function flamegraph<Data>(): FlameGraph<Data>;
}

declare module '*.css';
