// Discord's `<t:1800000000:R>`: a moment, written in the reader's language and time zone.

const STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
};
const UNITS = {
  year: 31_557_600,
  month: 2_629_800,
  day: 86_400,
  hour: 3600,
  minute: 60,
  second: 1,
};

export function timeInWords(seconds, style = "f") {
  const language = document.documentElement.lang;
  if (style !== "R") return new Date(seconds * 1000).toLocaleString(language, STYLES[style]);
  const ahead = seconds - Date.now() / 1000;
  const unit = Object.keys(UNITS).find((each) => Math.abs(ahead) >= UNITS[each]) ?? "second";
  return new Intl.RelativeTimeFormat(language).format(Math.round(ahead / UNITS[unit]), unit);
}
