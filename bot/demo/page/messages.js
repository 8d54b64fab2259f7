// Draws the channel's messages from Discord's own component data.

import { h } from "./dom.js";
import { emoji, markdown } from "./markdown.js";

const [ACTION_ROW, TEXT_DISPLAY, MEDIA_GALLERY, CONTAINER] = [1, 10, 12, 17];
const FULL_ROW = 5;
const BUTTON_STYLES = { 1: "primary", 2: "secondary", 3: "success", 4: "danger" };

export function message(data, words, send) {
  const act = (type, details) => send({ type, message: data.id, ...details });
  return h(
    "article",
    { key: data.id, id: `message-${data.id}`, class: data.private ? "private" : "public" },
    h("img", { class: "avatar", src: "/monkey.svg", alt: "" }),
    h(
      "div",
      { key: "byline", class: "byline" },
      h("b", {}, "Monos"),
      h("span", { class: "badge" }, words["demo-page-bot"]),
      data.reply_to && h("span", {}, data.reply_to),
    ),
    h(
      "div",
      { key: "body", class: "body" },
      data.thinking && h("p", { class: "thinking" }, words["demo-page-thinking"]),
      data.content && text(data.content),
      data.pictures.map(picture),
      components(data.components, act),
      data.reactions.length > 0 && reactions(data.reactions, act),
      data.private && privateNote(words, act),
    ),
  );
}

function components(list, act) {
  return flowed(list).map((component) => {
    switch (component.type) {
      case CONTAINER:
        return container(component, act);
      case TEXT_DISPLAY:
        return text(component.content);
      case MEDIA_GALLERY:
        return component.items.map(picture);
      case ACTION_ROW:
        return h(
          "div",
          { key: "row", class: "buttons" },
          component.components.map((each) => button(each, act)),
        );
      default:
        return null;
    }
  });
}

/** A full row runs on into the next: only Discord's limit broke it, and a phone has room for more. */
function flowed(list) {
  const result = [];
  for (const component of list) {
    const last = result.at(-1);
    const runsOn = last?.type === ACTION_ROW && last.components.length % FULL_ROW === 0;
    if (runsOn && component.type === ACTION_ROW) {
      result.splice(-1, 1, { ...last, components: [...last.components, ...component.components] });
    } else {
      result.push(component);
    }
  }
  return result;
}

function container({ accent_color: accent, components: inside }, act) {
  const colour = accent == null ? undefined : `#${accent.toString(16).padStart(6, "0")}`;
  return h(
    "div",
    { key: "container", class: "container", "--accent": colour },
    components(inside, act),
  );
}

function text(content) {
  return h("div", { key: "text", class: "text" }, markdown(content));
}

function picture({ url, description }) {
  return h("img", { key: "picture", class: "picture", src: url, alt: description });
}

function button({ custom_id, style, disabled = false, label, emoji: icon }, act) {
  return h(
    "button",
    {
      key: custom_id,
      class: BUTTON_STYLES[style],
      "data-id": custom_id,
      // Unlike `disabled`, this leaves the focus where it is.
      "aria-disabled": String(disabled),
      on: { click: () => disabled || act("click", { custom_id }) },
    },
    icon && emoji(icon),
    label,
  );
}

function reactions(list, act) {
  return h(
    "div",
    { key: "reactions", class: "reactions" },
    list.map(({ emoji: name, count, mine }) =>
      h(
        "button",
        {
          key: name,
          "data-emoji": name,
          "aria-pressed": String(mine),
          on: { click: () => act("react", { emoji: name }) },
        },
        emoji({ name }),
        String(count),
      ),
    ),
  );
}

function privateNote(words, act) {
  return h(
    "p",
    { key: "note", class: "subtext" },
    `${words["demo-page-private"]} · `,
    h("button", { class: "dismiss", on: { click: () => act("dismiss") } }, words["demo-page-dismiss"]),
  );
}
