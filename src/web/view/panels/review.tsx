import type { JSX } from 'preact';
import { type Review, summarise } from '../../../review/model.js';
import { DEFAULT_REVIEW_MS } from '../../../review/review.js';
import { type AppProps, Button, into, type Options, Row, Select } from '../controls.js';
import { download } from '../download.js';
import { Graph } from '../graph.js';

const TIMES: Options<number> = [100, DEFAULT_REVIEW_MS, 2000].map((ms) => [ms, `${ms / 1000} s`]);

export function ReviewPanel({ app }: AppProps): JSX.Element {
  const { review, state } = app;
  const report = review.review;
  const progress = review.progress.value;
  const hasMoves = state.tree.line.length > 1;
  return (
    <>
      {progress === undefined ? (
        <div class="row toolbar">
          <Button
            label="Review these moves"
            look={report ? undefined : 'primary'}
            disabled={!hasMoves}
            onClick={() => review.start()}
          />
          <Select
            label="Time a move"
            options={TIMES}
            value={review.timeMs.value}
            onChange={into(review.timeMs)}
          />
        </div>
      ) : (
        <Row>
          <progress value={progress} aria-label="Reviewed" />
          <Button label="Stop" onClick={() => state.thinker.stop()} />
        </Row>
      )}
      {report ? (
        <Findings app={app} review={report} />
      ) : (
        <p class="note">
          Finds what each move gave away, missed wins, and the move that lost the game. Its notes go into your
          game, and Undo takes them out.
        </p>
      )}
    </>
  );
}

function Findings({ app, review }: AppProps & { readonly review: Review }): JSX.Element {
  const { tree, coords } = app.state;
  const saveNotes = async (): Promise<void> =>
    download(app, { ...(await app.save('sgf')), name: 'review.sgf' });
  return (
    <>
      <Row>
        <Button
          label="Next fault"
          disabled={!app.review.nextFault}
          onClick={() => app.review.goToNextFault()}
        />
        <Button
          label="Try the better line"
          disabled={app.review.adviceAt(tree.here).length === 0}
          onClick={() => app.attempt(() => app.review.tryBetter())}
        />
      </Row>
      <Graph app={app} />
      <ul class={`note ${review.partial ? 'verdict mistake' : ''}`} aria-label="Summary">
        {summarise(review, coords).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      <div class="row pinned">
        <Button label="Save with notes" onClick={() => app.attempt(saveNotes)} />
        <Button
          label="Save as a page"
          onClick={() => app.attempt(async () => download(app, await app.review.page()))}
        />
      </div>
    </>
  );
}
