// A table's or a daily attempt's message has a stage: "lobby", "between", "round" or "finished".

export function latestTable(messages) {
  return messages.findLast((message) => message.stage && !message.private);
}

export function isInPlay({ stage }) {
  return stage === "between" || stage === "round";
}
