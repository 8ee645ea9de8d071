// What the page tells the painter.

/** Its lengths are in thirtieths of the board's width. */
interface Dot {
  look: number;
  opacity: number;
  x: number;
  y: number;
  size: number;
}

interface Stroke {
  shape: string;
  strokeStyle: string;
  lineWidth: number;
  lineCap: string;
}

interface Journey {
  canvas: { width: number; height: number; getContext(kind: "2d"): unknown };
  looks: Stroke[][];
  starts: Dot[];
  ends: Dot[];
  /** The canvas's pixels in one length. */
  unit: number;
  duration: number;
}
