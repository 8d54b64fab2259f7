// Plays a table or the daily challenge from the keyboard, by pressing its buttons.

const ENABLED = ':not([aria-disabled="true"])';
const FOR_ENTER = '[data-id="monos:flip"], [data-id="monos:deal"], [data-id="monos:daily:go"]';

/** Matches any button that a key can press. */
export const HAS_A_KEY = `${FOR_ENTER}, [data-id*=":slap:"]`;

/** `target` gives the element of the message that the keys should play, if there is one. */
export function listenForKeys(target, openCommands) {
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("input, select, #menu *");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    // Many layouts need Shift for a slash.
    if (event.key === "/") {
      event.preventDefault();
      openCommands();
      return;
    }
    const selector = buttonFor(event.key);
    const takenByFocus =
      [" ", "Enter"].includes(event.key) && event.target.matches(`a, button${ENABLED}`);
    if (event.shiftKey || takenByFocus || !selector) return;
    event.preventDefault();
    const button = target()?.querySelector(`:is(${selector})${ENABLED}`);
    if (button && !event.repeat) press(button);
  });

  // A control that kept the focus after a tap would take the next Space or Enter for itself.
  document.addEventListener("click", (event) => {
    if (event.detail > 0) event.target.closest("a, button")?.blur();
  });
}

function buttonFor(key) {
  if (key === " ") return '[data-id$=":slap:pile"]';
  if (key === "Enter") return FOR_ENTER;
  return /^[a-z]$/i.test(key) ? `[data-id$=":slap:${key.toUpperCase()}"]` : null;
}

function press(button) {
  button.click();
  // Tab goes on from whatever last had the focus, so Rematch or Share is then one press away.
  button.focus({ preventScroll: true });
  button.blur();
}
