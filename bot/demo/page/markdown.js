// The part of Discord's Markdown that the bot writes. Anything else stays as it was typed.

import { h } from "./dom.js";

const LINE_STYLES = { "## ": "heading", "### ": "subheading", "-# ": "subtext" };

// Inside a span, a backslash and the character after it go together, so `\*` closes nothing.
const INLINE = new RegExp(
  [
    /\\(?<escaped>[!-/:-@[-`{-~])/,
    /`(?<code>[^`]+)`/,
    /\*\*(?<bold>(?:\\.|[^\\])+?)\*\*(?!\*)/,
    /\*(?<italic>(?:\\.|[^\\*])+)\*/,
    /<:(?<name>\w+):(?<id>\d+)>/,
    /\[(?<label>(?:\\.|[^\\\]])+)\]\(https:\/\/discord\.com\/channels\/\d+\/\d+\/(?<target>\d+)\)/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "g",
);

export function markdown(text) {
  return text.split("\n").map((line) => {
    const mark = Object.keys(LINE_STYLES).find((start) => line.startsWith(start)) ?? "";
    return h("p", { class: LINE_STYLES[mark] }, inline(line.slice(mark.length)));
  });
}

/** An application's emoji, which has an id, or a Unicode one. */
export function emoji({ id, name }) {
  if (id) {
    // A card's emoji is named like "monos_red_running_1a2b3c4d".
    const alt = name.replace(/^monos_|_[0-9a-f]{8}$/g, "").replaceAll("_", " ");
    return h("img", { key: id, class: "emoji", src: `/emoji/${id}`, alt });
  }
  // Many systems have no picture for a regional indicator that is not half of a flag.
  if (/^\p{Regional_Indicator}$/u.test(name)) {
    return h("span", { class: "letter" }, String.fromCharCode(name.codePointAt(0) - 0x1f1e6 + 65));
  }
  return h("span", { class: "unicode" }, name);
}

function inline(text) {
  const parts = [];
  let end = 0;
  for (const match of text.matchAll(INLINE)) {
    parts.push(text.slice(end, match.index), span(match.groups));
    end = match.index + match[0].length;
  }
  return [...parts, text.slice(end)];
}

function span({ escaped, code, bold, italic, name, id, label, target }) {
  if (escaped) return escaped;
  if (code) return h("code", {}, code);
  if (bold) return h("strong", {}, inline(bold));
  if (italic) return h("em", {}, inline(italic));
  if (id) return emoji({ id, name });
  return h("a", { href: `#message-${target}`, on: { click: jump } }, inline(label));
}

function jump(event) {
  event.preventDefault();
  const message = document.querySelector(event.currentTarget.hash);
  message?.scrollIntoView({ block: "nearest" });
  message?.animate({ backgroundColor: ["#ffc93c40", "transparent"] }, 1200);
}
