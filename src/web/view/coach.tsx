/** What the coach says. It stands by the board, not in a tab, because on a phone that is below the screen. */

import type { JSX } from 'preact';
import { type Attempt, HINT_STEPS, isOver } from '../../coach/attempt.js';
import { describeWarning } from '../../coach/warning.js';
import { describeHint, describeOutcome } from '../../coach/words.js';
import { type AppProps, Button, Row } from './controls.js';

export function Coach({ app }: AppProps): JSX.Element | null {
  const attempt = app.state.tab.value === 'retry' ? app.retry.attempt.value : undefined;
  return attempt ? <Lesson app={app} attempt={attempt} /> : <Warning app={app} />;
}

function Warning({ app }: AppProps): JSX.Element | null {
  const { play, state } = app;
  const held = play.coach.held.value;
  if (!held?.warning) return null;
  return (
    <div class="coach">
      <p class="verdict blunder" role="alert">
        {describeWarning(state.game, held.warning, state.coords)}
      </p>
      <Row>
        <Button label="Take it back" look="primary" onClick={() => app.attempt(() => play.takeBack())} />
        <Button label="Play it anyway" onClick={() => app.attempt(held.play)} />
      </Row>
    </div>
  );
}

function Lesson({ app, attempt }: AppProps & { readonly attempt: Attempt }): JSX.Element {
  const { retry, state } = app;
  const { outcome, hints } = attempt;
  const text = describeOutcome(attempt, state.coords) ?? (hints > 0 && describeHint(attempt, state.coords));
  const act = (action: () => void) => (): void => void app.attempt(action);
  const isLast = retry.waiting.value.length === 0;
  return (
    <div class="coach">
      <Row>
        {retry.canTryAgain && (
          <Button label="Try again" look="primary" onClick={act(() => retry.tryAgain())} />
        )}
        {!isOver(attempt) && (
          <>
            <Button
              label="Hint"
              disabled={hints === HINT_STEPS && !outcome}
              onClick={act(() => retry.hint())}
            />
            <Button label="Show" onClick={act(() => retry.showAnswer())} />
          </>
        )}
        <Button
          label={isLast ? 'Finish' : isOver(attempt) ? 'Next' : 'Skip'}
          look={isOver(attempt) ? 'primary' : undefined}
          onClick={act(() => (isLast ? retry.leave() : retry.next()))}
        />
      </Row>
      <div aria-live="polite">
        {text && <p class={`verdict ${outcome?.kind === 'wrong' ? 'blunder' : ''}`}>{text}</p>}
      </div>
    </div>
  );
}
