/** What the record says of the position shown, and apart from that, what its review does. */

import type { JSX } from 'preact';
import { formatMoves } from '../../game/notation.js';
import type { AppProps } from './controls.js';

/** The move whose alternatives Renju's offers are. */
const OFFERED_MOVE = 5;

export function Notes({ app }: AppProps): JSX.Element {
  const { here, record } = app.mode.tree;
  const { title, comment, flaw } = here.data;
  const isFifth = here.game.moveCount === OFFERED_MOVE && !here.route.some(Boolean);
  const offers = isFifth && record.info.offers;
  const text = [comment, offers && `Also offered: ${formatMoves(offers, record.size, app.state.coords)}`];
  const remark = app.review.remarkOn(here);
  return (
    <>
      {(title || text.some(Boolean)) && (
        <p class={`comment ${flaw ?? ''}`}>
          {title && <b>{title}</b>}
          {text.filter(Boolean).join('\n')}
        </p>
      )}
      {remark && (
        <p class={`comment remark ${app.review.gradeOf(here)?.flaw ?? ''}`}>
          <small>Review</small> {remark}
        </p>
      )}
    </>
  );
}
