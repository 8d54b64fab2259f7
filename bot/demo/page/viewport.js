// Decides which message the player is attending to, and scrolls so that it stays whole and still.

import { isInPlay, latestTable } from "./stages.js";

// A private reply is left on the screen for this long before the table may take it back.
const READING_MS = 3000;

const scroller = document.getElementById("scroller");

export class Viewport {
  #messages = [];
  #followed;
  #followedSince = 0;
  #scrollTop = 0;
  #scrolledByHand = false;

  constructor() {
    const observer = new ResizeObserver(() => this.#reveal());
    for (const node of [scroller, scroller.firstElementChild]) observer.observe(node);
  }

  /** The player has pressed something on this message. */
  follow(id) {
    this.#followed = id;
    this.#followedSince = performance.now();
  }

  /** The first of `candidates` whose buttons are on the screen, the followed one before all. */
  attended(candidates) {
    const ranked = [...candidates.filter(({ id }) => id === this.#followed), ...candidates];
    return ranked.find(({ id }) => isOnScreen(lastRow(id))) ?? ranked[0];
  }

  /** Calls `paint`, which draws `messages`, and then scrolls. */
  update(messages, paint) {
    this.#noteScrolling();
    const next = this.#nextToFollow(messages);
    const inRound = messages.some(({ id, stage }) => id === this.#followed && stage === "round");
    // The scroller runs from the bottom up, so 0 is its newest end.
    const holdsStill = inRound || scroller.scrollTop < 0;
    const before = bottomOf(this.#followed);
    this.#messages = messages;
    paint();
    if (next) {
      this.follow(next.id);
      this.#scrolledByHand = false;
      scroller.scrollTop = 0;
    } else if (holdsStill) {
      scroller.scrollTop += bottomOf(this.#followed) - before;
    }
    this.#scrollTop = scroller.scrollTop;
    this.#reveal();
  }

  /** The message to jump to, if something has happened that calls for one. */
  #nextToFollow(messages) {
    const table = latestTable(messages);
    const current = messages.find(({ id }) => id === this.#followed);
    const earlier = ({ id }) => this.#messages.find((message) => message.id === id);
    const arrived = messages.filter((message) => !earlier(message));
    if (!current) {
      const attempt = messages.findLast((each) => each.private && each.stage === "round");
      return attempt ?? (table && isInPlay(table) ? table : messages.at(-1));
    }
    const news = arrived.findLast((message) => interrupts(message, current));
    if (news || !table || (current !== table && current.stage === "round")) return news;
    const stage = earlier(table)?.stage;
    if (stage === table.stage) return undefined;
    const isDeal = stage === "lobby" && isInPlay(table);
    return isDeal || (current !== table && this.#givesWay(current, table)) ? table : undefined;
  }

  #givesWay(message, table) {
    const isRead = performance.now() - this.#followedSince > READING_MS;
    // A flip moves the table only if its question would go unseen.
    const canWait = table.stage === "round" && isOnScreen(part(table.id, ".picture"));
    return isRead && !lastRow(message.id) && !canWait;
  }

  /** Brings the followed message's top into view, but never at the cost of its buttons. */
  #reveal() {
    this.#noteScrolling();
    const content = part(this.#followed, ".content");
    if (!content || this.#scrolledByHand) return;
    const { top, bottom } = scroller.getBoundingClientRect();
    const hidden = top - content.getBoundingClientRect().top;
    const room = lastRow(this.#followed) ? bottom - bottomOf(this.#followed) : Infinity;
    if (hidden > 0) scroller.scrollTop -= Math.min(Math.ceil(hidden), room);
    this.#scrollTop = scroller.scrollTop;
  }

  #noteScrolling() {
    this.#scrolledByHand ||= Math.abs(scroller.scrollTop - this.#scrollTop) > 1;
  }
}

/** Whether a new message should take the screen from the one that is being followed. */
function interrupts(message, current) {
  if (message.private) return true;
  if (message.stage) return current.stage !== "round";
  return !isInPlay(current) && (message.answers_me || !current.private);
}

function part(id, selector) {
  return document.querySelector(`#message-${id} ${selector}`);
}

function lastRow(id) {
  return [...document.querySelectorAll(`#message-${id} .buttons`)].at(-1);
}

function bottomOf(id) {
  return (lastRow(id) ?? part(id, ".content"))?.getBoundingClientRect().bottom ?? 0;
}

function isOnScreen(node) {
  if (!node) return false;
  const [box, window] = [node, scroller].map((each) => each.getBoundingClientRect());
  return box.top >= window.top - 1 && box.bottom <= window.bottom + 1;
}
