// The presses that the bot has yet to acknowledge. Discord shows three dots on such a button.

// On one machine the answer comes sooner than anyone could see the dots.
const SHORTEST_MS = 250;

export class Presses {
  #pending = new Map();
  #changed;

  constructor(changed) {
    this.#changed = changed;
  }

  has(press) {
    return this.#pending.has(keyOf(press));
  }

  sent(press) {
    this.#pending.set(keyOf(press), performance.now());
    this.#changed();
  }

  answered(press) {
    const key = keyOf(press);
    const sentAt = this.#pending.get(key);
    const finish = () => {
      if (this.#pending.get(key) !== sentAt) return;
      this.#pending.delete(key);
      this.#changed();
    };
    setTimeout(finish, sentAt + SHORTEST_MS - performance.now());
  }
}

function keyOf({ message, custom_id }) {
  return `${message} ${custom_id}`;
}
