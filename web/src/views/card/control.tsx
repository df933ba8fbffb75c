// The input for one value, to fit its schema.

import { choicesFor, controlFor } from '../../editing/control.js';
import type { Typed } from '../../editing/edit.js';
import { isNumber, stringify } from '../../json/value.js';
import type { Part } from '../../reading/part.js';
import { disarmed } from '../../text/deceptive.js';

const [CHARACTERS_IN_A_ROW, MOST_ROWS] = [60, 14];

interface Props {
  part: Part;
  typed: Typed;
  change: (typed: Typed) => void;
  aria: { 'aria-label': string; 'aria-invalid': boolean; 'aria-describedby': string };
}

const inputOf = (event: Event) => event.currentTarget as HTMLInputElement;

export function Control({ part, typed, change, aria }: Props) {
  const { text, currency } = typed;
  const common = { ...aria, class: 'control', value: text, onInput: (event: Event) => change({ kind: 'typed', text: inputOf(event).value, currency }) };
  const literal = { ...common, autocomplete: 'off', autocapitalize: 'off', autocorrect: 'off', spellcheck: false, dir: 'ltr' } as const;
  // A phone's decimal keypad has no minus sign.
  const signed = text.startsWith('-') || (isNumber(part.shape.rules.minimum) && Number(part.shape.rules.minimum) < 0);
  // An input of type number would round.
  const number = <input {...literal} inputMode={signed ? 'text' : 'decimal'} />;
  const rows = Math.min(MOST_ROWS, text.split('\n').reduce((sum, line) => sum + Math.ceil((line.length || 1) / CHARACTERS_IN_A_ROW), 0));
  switch (controlFor(part)) {
    case 'choice':
      return (
        <select {...common}>
          {part.value === null && <option value="">(no value)</option>}
          {choicesFor(part).map((choice) => <option value={stringify(choice)}>{disarmed(typeof choice === 'string' ? choice : typeof choice === 'boolean' ? (choice ? 'Yes' : 'No') : stringify(choice))}</option>)}
        </select>
      );
    case 'number':
      return number;
    case 'money':
      return (
        <div class="money">
          {number}
          <input {...literal} class="currency" aria-label={`${aria['aria-label']}, currency`} maxLength={3} placeholder="USD" value={currency ?? ''}
            onInput={(event) => change({ kind: 'typed', text, currency: inputOf(event).value })} />
        </div>
      );
    case 'day': {
      // A half-typed date reads as blank, and gives no input event as its other parts change.
      const read = (event: Event) => {
        const { value, validity: { badInput } } = inputOf(event);
        if (value !== text || badInput !== !!typed.unfinished) change({ kind: 'typed', text: value, unfinished: badInput });
      };
      return <input {...common} type="date" max="9999-12-31" onInput={read} onKeyUp={read} />;
    }
    case 'time':
      return <input {...literal} />;
    case 'json':
      return <textarea {...literal} class="control json" rows={Math.max(rows, 3)} />;
    case 'text': // An input of one line would drop typed or pasted line breaks without a word.
      return <textarea {...literal} dir="auto" rows={rows} />;
  }
}
