import type { JSX } from 'preact';
import { DEFAULT_REVIEW_MS } from '../../../review/examiner.js';
import { type Review, summarise } from '../../../review/model.js';
import { type AppProps, Button, into, type Options, Row, Select } from '../controls.js';
import { download } from '../download.js';
import { Graph } from '../graph.js';

const TIMES: Options<number> = [100, DEFAULT_REVIEW_MS, 2000].map((ms) => [ms, `${ms / 1000} s`]);

export function ReviewPanel({ app }: AppProps): JSX.Element {
  const { review } = app.review;
  const progress = app.review.progress.value;
  if (progress !== undefined) {
    return (
      <Row>
        <progress value={progress} aria-label="Reviewed" />
        <Button label="Stop" onClick={() => app.state.thinker.stop()} />
      </Row>
    );
  }
  if (review) return <Findings app={app} review={review} />;
  return (
    <>
      <Starter app={app} />
      <p class="note">
        Finds what each move gave away, missed wins, and the move that lost the game. Its remarks stand beside
        your own notes, and Undo takes them away.
      </p>
    </>
  );
}

function Starter({ app: { review, state } }: AppProps): JSX.Element {
  return (
    <div class="row toolbar">
      <Button
        label="Review these moves"
        look={review.review ? undefined : 'primary'}
        disabled={state.tree.line.length < 2}
        onClick={() => review.start()}
      />
      <Select
        label="Time a move"
        options={TIMES}
        value={review.timeMs.value}
        onChange={into(review.timeMs)}
      />
    </div>
  );
}

function Findings({ app, review }: AppProps & { readonly review: Review }): JSX.Element {
  const { tree, coords } = app.state;
  const { slips } = app.retry;
  const stem = `${app.save.offered.stem}-review`;
  const saveNotes = async (): Promise<void> => download(app, await app.save.file('sgf', { stem }));
  return (
    <>
      <ul class={`summary ${review.partial ? 'verdict mistake' : ''}`} aria-label="Summary">
        {summarise(review, coords).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      {review.partial && <Starter app={app} />}
      <Row>
        <Button
          label="Next fault"
          repeats
          disabled={!app.review.nextFault}
          onClick={() => app.review.goToNextFault()}
        />
        <Button
          label="Try the better line"
          disabled={app.review.adviceAt(tree.here).length === 0}
          onClick={() => app.attempt(() => app.review.tryBetter())}
        />
      </Row>
      <Row>
        <Button
          label={app.review.preview.length > 0 ? 'Hide the refutation' : 'Show the refutation'}
          disabled={!app.review.gradeOf(tree.here)?.explanation?.refutation.length}
          onClick={() => app.review.toggleRefutation()}
        />
        <Button label="Retry" disabled={slips.length === 0} onClick={() => app.retry.start(slips)} />
      </Row>
      <Graph app={app} />
      {!review.partial && <Starter app={app} />}
      <div class="row pinned">
        <Button label="Save with notes" onClick={() => app.attempt(saveNotes)} />
        <Button
          label="Save as a page"
          onClick={() => app.attempt(async () => download(app, await app.review.page(stem)))}
        />
      </div>
    </>
  );
}
