import type { JSX } from 'preact';
import { type AppProps, Button, Row } from '../controls.js';

export function RetryPanel({ app }: AppProps): JSX.Element {
  const { retry } = app;
  const [progress, fault, waiting] = [retry.progress.value, retry.fault.value, retry.waiting.value];
  const now = new Date();
  const due = progress.due(now);
  const isUnderWay = retry.attempt.value !== undefined || retry.isThinking.value;
  return (
    <>
      {fault && (
        <p class="verdict blunder" role="alert">
          Your tries are not being kept: {fault}
        </p>
      )}
      {isUnderWay ? (
        <div class="row toolbar">
          <p class="note">
            {waiting.length > 0 ? `${waiting.length} more to come.` : 'This is the last one.'}
          </p>
          <Button label="Stop" onClick={() => retry.leave()} />
        </div>
      ) : (
        <Starters app={app} dueCount={due.length} onDue={() => retry.start(due)} />
      )}
      <ul class="summary" aria-label="Progress">
        {progress.summarise(now).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </>
  );
}

function Starters({ app, dueCount, onDue }: AppProps & { dueCount: number; onDue(): void }): JSX.Element {
  const { retry, review, state } = app;
  const { slips } = retry;
  const startReview = (): void => {
    state.openTab('review');
    review.start();
  };
  return (
    <>
      <p class="note">
        {review.review && slips.length === 0
          ? 'The review found no mistakes to try again.'
          : 'Try again where a review found that you went wrong. What you miss comes back on a later day.'}
      </p>
      <Row>
        {dueCount > 0 && <Button label={`Practise ${dueCount} due`} look="primary" onClick={onDue} />}
        {review.review ? (
          <Button label="Retry this game" disabled={slips.length === 0} onClick={() => retry.start(slips)} />
        ) : (
          <Button label="Review the game" disabled={state.tree.line.length < 2} onClick={startReview} />
        )}
      </Row>
    </>
  );
}
