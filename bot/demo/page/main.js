// One tab, one player. The server sends the parts of this player's view that have changed.

import { Composer } from "./composer.js";
import { draw, h } from "./dom.js";
import { listenForKeys } from "./keys.js";
import { message } from "./messages.js";

const element = (id) => document.getElementById(id);

const greeting = new URLSearchParams({
  key: sessionStorage.getItem("key") ?? "",
  languages: navigator.languages.join(),
});
const socket = new WebSocket(`ws://${location.host}/socket?${greeting}`);
const composer = new Composer(send);
const view = {};
let refusalTimer;

const painters = {
  key: () => sessionStorage.setItem("key", view.key),
  name: () => (element("name").value = view.name),
  commands: () => (composer.commands = view.commands),
  words: paintWords,
  players: paintPlayers,
  status: paintStatus,
  messages: paintMessages,
  refusal: paintRefusal,
};

socket.addEventListener("message", ({ data }) => {
  const changes = JSON.parse(data);
  Object.assign(view, changes);
  for (const part of Object.keys(changes)) painters[part]?.();
});

socket.addEventListener("close", () => {
  view.status = "closed";
  if (view.words) paintStatus();
});

// A page that the Back button brings back has lost its socket.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

element("language").addEventListener("change", ({ target }) => {
  send({ type: "language", language: target.value });
  target.blur();
});

element("name").addEventListener("change", ({ target }) =>
  send({ type: "rename", name: target.value }),
);

element("rename").addEventListener("submit", (event) => {
  event.preventDefault();
  element("name").blur();
});

listenForKeys(() => composer.open());

function send(action) {
  if (socket.readyState !== WebSocket.OPEN) return;
  socket.send(JSON.stringify(action));
  element("refusal").textContent = "";
  // The scroller runs from the bottom up, so 0 is its newest end.
  if (action.type === "command") element("scroller").scrollTop = 0;
}

function paintWords() {
  const { words, language, languages } = view;
  document.documentElement.lang = language;
  for (const node of document.querySelectorAll("[data-word]")) {
    node.textContent = words[node.dataset.word];
  }
  for (const node of document.querySelectorAll("[data-label]")) {
    node.title = node.ariaLabel = words[node.dataset.label];
  }
  element("command").placeholder = words["demo-page-command-box"];
  const options = Object.entries(languages).map(([value, name]) => h("option", { value }, name));
  draw(element("language"), options);
  element("language").value = language;
  paintStatus();
  paintMessages();
}

function paintPlayers() {
  document.title = `Monos · ${view.name}`;
  const rows = view.players.map(({ name, here }) =>
    h(
      "li",
      { class: here ? "here" : "away", "aria-current": String(name === view.name) },
      h("bdi", {}, name),
    ),
  );
  draw(element("players"), rows);
}

function paintStatus() {
  const { words, status } = view;
  document.body.dataset.status = status;
  element("waiting").textContent = words[status === "starting" ? "demo-page-starting" : "demo-page-intro"];
  const news = { stopped: words["demo-page-bot-stopped"], closed: words["demo-page-closed"] };
  element("stopped").textContent = news[status] ?? "";
}

function paintMessages() {
  draw(
    element("messages"),
    view.messages.map((data) => message(data, view.words, send)),
  );
}

function paintRefusal() {
  const { text, command } = view.refusal;
  element("refusal").textContent = text;
  element("name").value = view.name;
  if (command) composer.restore(command);
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => (element("refusal").textContent = ""), 8000);
}
