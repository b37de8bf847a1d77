import { tag, type Instrument, type PanelReading } from './instrument.ts';

/** The colours of drawn instruments. The style sheet has the same ones for text. */
export const INK = {
  bright: '#f4f7fa',
  dim: '#b4c0cc',
  grid: 'rgba(255, 255, 255, 0.16)',
  well: 'rgba(0, 0, 0, 0.3)',
  accent: '#ffb627',
  cool: '#5fd0ff',
} as const;

/** A canvas whose unit is the em of the text round it, so drawings scale as the panels do. */
export interface Sheet {
  readonly pen: CanvasRenderingContext2D;
  readonly width: number;
  readonly height: number;
  write(text: string, x: number, y: number, align: CanvasTextAlign): void;
}

const TEXT_SIZE = 0.85;

/** An instrument that is drawn. Its size is the style sheet's to choose. */
export function drawing(
  name: string,
  description: string,
  draw: (sheet: Sheet, reading: PanelReading) => void,
): Instrument {
  const canvas = tag('canvas', `hud-${name}`) as HTMLCanvasElement;
  canvas.setAttribute('role', 'img');
  canvas.setAttribute('aria-label', description);
  const pen = canvas.getContext('2d');

  function paint(reading: PanelReading): void {
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (!pen || width === 0 || height === 0) return;
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    const { fontWeight, fontSize, fontFamily } = getComputedStyle(canvas);
    const em = parseFloat(fontSize) * devicePixelRatio;

    pen.reset();
    pen.font = `${fontWeight} ${TEXT_SIZE * em}px ${fontFamily}`;
    pen.textBaseline = 'middle';
    pen.lineJoin = 'round';
    pen.scale(em, em);
    const write: Sheet['write'] = (text, x, y, align) => {
      // Browsers have a least font size, so text is set in pixels and not scaled up.
      pen.save();
      pen.resetTransform();
      pen.textAlign = align;
      pen.fillStyle = INK.dim;
      pen.fillText(text, x * em, y * em);
      pen.restore();
    };
    draw({ pen, width: width / em, height: height / em, write }, reading);
  }
  return { element: canvas, paint };
}

export type CanvasPoint = readonly [x: number, y: number];

export function trace(pen: CanvasRenderingContext2D, points: readonly CanvasPoint[]): void {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
}

export function circle(pen: CanvasRenderingContext2D, [x, y]: CanvasPoint, radius: number): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

export function stroke(pen: CanvasRenderingContext2D, colour: string, width: number): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

export function fill(pen: CanvasRenderingContext2D, colour: string): void {
  pen.fillStyle = colour;
  pen.fill();
}
