import { InputError } from '../game/errors.js';

/** Twice the SVG's size stays sharp on dense screens. */
const ZOOM = 2;

/** Text is set in the system's fonts. */
export async function pngFromSvg(svg: string): Promise<Uint8Array> {
  // A native library, which only this picture needs and which a single-file build does not carry.
  const { Resvg } = await import('@resvg/resvg-js').catch(() => {
    throw new InputError(
      'PNG needs the package @resvg/resvg-js, which did not load here: write an .svg instead',
    );
  });
  return new Resvg(svg, { fitTo: { mode: 'zoom', value: ZOOM }, logLevel: 'off' }).render().asPng();
}
