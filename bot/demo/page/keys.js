// Plays the newest table from the keyboard, by pressing its buttons.

const ENABLED = ':not([aria-disabled="true"])';

export function listenForKeys(openCommands) {
  document.addEventListener("keydown", (event) => {
    if (event.target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey)
      return;
    // Many layouts need Shift for a slash.
    if (event.key === "/") {
      event.preventDefault();
      openCommands();
      return;
    }
    const ids = buttonsFor(event.key);
    const takenByFocus =
      [" ", "Enter"].includes(event.key) && event.target.matches(`a, button${ENABLED}`);
    if (event.shiftKey || takenByFocus || ids.length === 0) return;
    event.preventDefault();
    if (!event.repeat) press(ids);
  });

  // A control that kept the focus after a tap would take the next Space or Enter for itself.
  document.addEventListener("click", (event) => {
    if (event.detail > 0) event.target.closest("a, button")?.blur();
  });
}

function buttonsFor(key) {
  if (key === " ") return ["monos:slap:pile"];
  if (key === "Enter") return ["monos:flip", "monos:deal"];
  return /^[a-z]$/i.test(key) ? [`monos:slap:${key.toUpperCase()}`] : [];
}

function press(ids) {
  const selector = ids.map((id) => `[data-id="${id}"]${ENABLED}`).join();
  const button = [...document.querySelectorAll(selector)].at(-1);
  button?.click();
  button?.animate({ filter: ["brightness(1.8)", "none"] }, 300);
}
