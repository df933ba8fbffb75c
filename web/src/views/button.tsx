import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';

interface Props {
  id?: string;
  look?: string;
  label?: string;
  /** A blocked button ignores presses. Unlike a disabled one, it keeps the focus. */
  blocked?: boolean;
  press: () => void;
  children: ComponentChildren;
}

/** A button that ignores the second half of a double click, which would land on whatever the first half put in its place. */
export function Button({ id, look = '', label, blocked = false, press, children }: Props) {
  return (
    <button id={id} type="button" class={`button ${look}`} aria-label={label} aria-disabled={blocked}
      onClick={({ detail }) => blocked || detail > 1 || press()}>{children}</button>
  );
}

/** How long a deciding button waits before it works: longer than the gap in a double tap, and shorter than reading a card. */
const SETTLE_MS = 1000;

/**
 * A button for what cannot be undone. It works once it has been in sight for a
 * moment, and a tap before that starts the moment again, so no run of taps reaches it.
 */
export function DecidingButton({ id, look = '', blocked = false, press, children }: Props) {
  const [{ armed, round }, setState] = useState({ armed: false, round: 0 });
  const disarm = () => setState((state) => ({ armed: false, round: state.round + 1 }));
  useEffect(() => {
    const timer = setTimeout(() => setState((state) => ({ ...state, armed: state.round === round })), SETTLE_MS);
    document.addEventListener('visibilitychange', disarm);
    return () => {
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', disarm);
    };
  }, [round]);
  return (
    <button id={id} type="button" class={`button ${look}`} aria-disabled={blocked || !armed}
      onPointerDown={() => armed || disarm()}
      onClick={({ detail }) => (armed ? blocked || detail > 1 || press() : disarm())}>{children}</button>
  );
}
