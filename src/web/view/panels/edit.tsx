import type { JSX } from 'preact';
import { parseRule, RULE_NAMES } from '../../../game/rules.js';
import { colourName, SIDES } from '../../../game/sides.js';
import type { Setup, Side } from '../../../game/types.js';
import { captureCounts } from '../../../record/position-edits.js';
import type { Tool } from '../../state/editing.js';
import { type AppProps, Button, into, named, type Options, Row, Segments, Select } from '../controls.js';

export function EditPanel({ app }: AppProps): JSX.Element {
  const { edit, state } = app;
  const { rule, toMove, captured, stonesLeft } = state.game;
  const sides: Options<Side> = SIDES.map((side) => [side, colourName(rule, side)]);
  const counts = (side: Side): number[] => [...new Set([...captureCounts(rule), captured[side]])];
  const change = (changes: Partial<Setup>): void => void app.attempt(() => edit.change(changes));
  return (
    <>
      <Segments<Tool>
        label="A click places"
        options={[...sides, ['erase', 'Erase']]}
        value={edit.tool.value}
        onChange={into(edit.tool)}
      />
      <Row>
        <Select
          label="To move"
          options={sides}
          value={toMove}
          onChange={(side) => change({ toMove: side })}
        />
        {rule.stonesPerTurn > 1 && (
          <Select
            label="Stones to place"
            options={named([1, 2])}
            value={stonesLeft}
            onChange={(count) => change({ stonesLeft: count })}
          />
        )}
        <Select
          label="Rule"
          options={named([...new Set([...RULE_NAMES, rule.name])])}
          value={rule.name}
          onChange={(name) => app.attempt(() => edit.changeRule(parseRule(name)))}
        />
      </Row>
      {rule.captures && (
        <Row>
          {sides.map(([side, name]) => (
            <Select
              key={side}
              label={`Taken by ${name}`}
              options={named(counts(side))}
              value={captured[side]}
              onChange={(count) => change({ captured: { ...captured, [side]: count } })}
            />
          ))}
        </Row>
      )}
      <Row>
        <Button label="Clear the board" onClick={() => edit.clear()} />
        {state.current.value.replaced && (
          <Button label="Bring back the last game" onClick={() => app.attempt(() => app.bringBack())} />
        )}
      </Row>
    </>
  );
}
