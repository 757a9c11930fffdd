import type { JSX } from 'preact';
import { writeSgf } from '../../../formats/sgf/write.js';
import { GameTree } from '../../../record/tree.js';
import { writeReviewPage } from '../../../render/review-page.js';
import { annotate } from '../../../review/annotate.js';
import { adviceFor, describeMove, summarise } from '../../../review/model.js';
import { DEFAULT_REVIEW_MS } from '../../../review/review.js';
import { download } from '../../state/files.js';
import type { Report } from '../../state/reviewing.js';
import { type AppProps, Button, into, type Options, Row, Select } from '../controls.js';
import { Graph } from '../graph.js';

const TIMES: Options<number> = [100, DEFAULT_REVIEW_MS, 2000].map((ms) => [ms, `${ms / 1000} s`]);

export function ReviewPanel({ app }: AppProps): JSX.Element {
  const { review, desk } = app;
  const { report } = review;
  const progress = review.progress.value;
  const hasMoves = desk.study.line.value.length > 1;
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
          <Button label="Stop" onClick={() => desk.thinker.stop()} />
        </Row>
      )}
      {report ? (
        <Findings app={app} report={report} />
      ) : (
        <p class="note">Finds what each move gave away, missed wins, and the move that lost the game.</p>
      )}
    </>
  );
}

function Findings({ app, report }: AppProps & { readonly report: Report }): JSX.Element {
  const { review, record, grades } = report;
  const { study, coords } = app.desk;
  const grade = grades.get(study.here);
  const faults = [...grades].filter(([, each]) => adviceFor(each).length > 0).map(([step]) => step);
  const nextFault = faults.find(({ game }) => game.moveCount > study.here.game.moveCount) ?? faults[0];
  return (
    <>
      <Graph app={app} />
      {grade && <p class={`verdict ${grade.flaw ?? ''}`}>{describeMove(review.game, grade, coords)}</p>}
      <Row>
        <Button label="Next fault" disabled={!nextFault} onClick={() => study.goTo(nextFault)} />
        {grade && adviceFor(grade).length > 0 && (
          <Button
            label="Try the better line"
            onClick={() => app.attempt(() => app.review.tryBetter(study.here, grade))}
          />
        )}
      </Row>
      <ul class="note" aria-label="Summary">
        {summarise(review, coords).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      <Row>
        <Button
          label="Save with notes"
          look="quiet"
          onClick={() =>
            download('review.sgf', writeSgf(annotate(GameTree.open(record), review, coords).record))
          }
        />
        <Button
          label="Save as a page"
          look="quiet"
          onClick={() => download('review.html', writeReviewPage(GameTree.open(record), review, coords))}
        />
      </Row>
    </>
  );
}
