// The part of Discord's Markdown that the bot writes. Anything else stays as it was typed.

import { h } from "./dom.js";
import { timeInWords } from "./times.js";

const LINE_STYLES = { "## ": "heading", "### ": "subheading", "-# ": "subtext" };

// Inside a span, a backslash and the character after it go together, so `\*` closes nothing.
const INLINE = new RegExp(
  [
    /\\(?<escaped>[!-/:-@[-`{-~])/,
    /`(?<code>[^`]+)`/,
    /\*\*(?<bold>(?:\\.|[^\\])+?)\*\*(?!\*)/,
    /\*(?<italic>(?:\\.|[^\\*])+)\*/,
    /<:(?<name>\w+):(?<id>\d+)>/,
    /(?<unicode>\p{Extended_Pictographic}(?:\uFE0F|\p{Emoji_Modifier}|\u200D.)*)/u,
    /<t:(?<seconds>-?\d{1,12})(?::(?<style>[tTdDfFR]))?>/,
    /\[(?<label>(?:\\.|[^\\\]])+)\]\(https:\/\/discord\.com\/channels\/[@\w]+\/\d+\/(?<target>\d+)\)/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "gu",
);

/** `icons` gives what a screen reader should say for each of the application's emoji. */
export function markdown(text, icons) {
  // Splitting on a group leaves each code block at an odd index.
  return text
    .split(/\n?```(?:\w*\n)?([^]*?)\n?```\n?/)
    .map((part, index) => (index % 2 ? h("pre", {}, h("code", {}, part)) : lines(part, icons)));
}

/** An application's emoji, which has an id, or a Unicode one. */
export function emoji({ id, name }, icons) {
  if (id) {
    return h("img", { key: id, class: "emoji", src: `/emoji/${id}`, alt: icons[name] ?? name });
  }
  // Many systems have no picture for a regional indicator that is not half of a flag.
  if (/^\p{Regional_Indicator}$/u.test(name)) {
    return h("span", { class: "letter" }, String.fromCharCode(name.codePointAt(0) - 0x1f1e6 + 65));
  }
  return h("span", { class: "unicode" }, name);
}

function lines(text, icons) {
  return (text ? text.split("\n") : []).map((line) => {
    const mark = Object.keys(LINE_STYLES).find((start) => line.startsWith(start)) ?? "";
    return h("p", { class: LINE_STYLES[mark] }, inline(line.slice(mark.length), icons));
  });
}

function inline(text, icons) {
  const parts = [];
  let end = 0;
  for (const match of text.matchAll(INLINE)) {
    parts.push(text.slice(end, match.index), span(match.groups, icons));
    end = match.index + match[0].length;
  }
  return [...parts, text.slice(end)];
}

function span(found, icons) {
  const { escaped, code, bold, italic, name, id, unicode, seconds, style, label, target } = found;
  if (escaped) return escaped;
  if (code) return h("code", {}, code);
  if (bold) return h("strong", {}, inline(bold, icons));
  if (italic) return h("em", {}, inline(italic, icons));
  if (id) return emoji({ id, name }, icons);
  if (unicode) return emoji({ name: unicode });
  if (seconds) return h("time", { title: timeInWords(seconds, "F") }, timeInWords(seconds, style));
  return h("a", { href: `#message-${target}`, on: { click: jump } }, inline(label, icons));
}

function jump(event) {
  event.preventDefault();
  const message = document.querySelector(event.currentTarget.hash);
  message?.scrollIntoView({ block: "nearest" });
  message?.animate({ backgroundColor: ["#ffc93c40", "transparent"] }, 1200);
}
