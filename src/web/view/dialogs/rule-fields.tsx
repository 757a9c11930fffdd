import type { JSX } from 'preact';
import { OPTION_NAMES, parseRule, RULE_NAMES } from '../../../game/rules.js';
import type { Rule } from '../../../game/types.js';
import { Check, named, Row, Select, TextField } from '../controls.js';

interface RuleFieldsProps {
  readonly rule: Rule;
  readonly onRule: (rule: Rule) => void;
  /** As typed. Empty for the rule's own. */
  readonly size: string;
  readonly onSize: (size: string) => void;
}

/** A game, its size, and the options that make sense in it. */
export function RuleFields({ rule, onRule, size, onSize }: RuleFieldsProps): JSX.Element {
  const [base, ...chosen] = rule.name.split('+');
  const toggled = (option: string): Rule | undefined => {
    const others = chosen.filter((other) => other !== option);
    return chosen.includes(option) ? ruleOf(base, others) : ruleOf(base, [...others, option]);
  };
  // An option is offered if it changes the plain game, or has been chosen.
  const plain = termsOf(parseRule(base));
  const offered = OPTION_NAMES.filter((option) => {
    const alone = ruleOf(base, [option]);
    return chosen.includes(option) || (alone && termsOf(alone) !== plain);
  });
  return (
    <>
      <Row>
        <Select
          label="Rule"
          options={named(RULE_NAMES)}
          value={base}
          onChange={(name) => onRule(parseRule(name))}
        />
        <TextField label="Board size" value={size} hint={`${rule.size.width}, or 20x15`} onChange={onSize} />
      </Row>
      <p class="note">{describeRule(rule)}</p>
      <fieldset class="row options" aria-label="Options">
        {offered.map((option) => {
          const next = toggled(option);
          return (
            <Check
              key={option}
              label={option}
              value={chosen.includes(option)}
              disabled={!next}
              onChange={() => next && onRule(next)}
            />
          );
        })}
      </fieldset>
    </>
  );
}

function ruleOf(base: string, options: readonly string[]): Rule | undefined {
  try {
    return parseRule([base, ...options].join('+'));
  } catch {
    return undefined;
  }
}

function termsOf(rule: Rule): string {
  return JSON.stringify({ ...rule, name: '' });
}

function describeRule({ rowLength, overlineWins, captures, opening, ...rule }: Rule): string {
  const length = rowLength === 5 ? 'five' : 'six';
  const row = overlineWins.second ? `A row of ${length} or more wins` : `A row of exactly ${length} wins`;
  const sentences = [
    rule.closedFiveFails ? `${row}, unless enemy stones close both ends` : row,
    captures &&
      `So does taking ${captures.goal} stones, in closed ${captures.lengths.includes(3) ? 'pairs or triples' : 'pairs'}`,
    captures?.intoCapture === 'vanishes' && 'A pair made between two enemy stones vanishes',
    captures?.breakableFive && 'A five must survive the reply',
    rule.renjuBans && 'Black may not make an overline, two fours or two open threes',
    rule.stonesPerTurn === 2 && 'After the first stone, a turn is two stones',
    opening.centre && 'Play starts on the centre',
    opening.secondStone !== 'anywhere' && "The opener's second stone keeps away from it",
    opening.swap !== 'none' && 'One player places the first stones, and the other picks a colour',
  ];
  return `${sentences.filter(Boolean).join('. ')}.`;
}
