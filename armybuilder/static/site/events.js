// The browser knows its time zone. Without this script an organiser picks one, and players read the event's own.

const zones = document.querySelector("select[name=time_zone]");
if (zones && !zones.value) {
  const reported = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const ownZone = JSON.parse(document.getElementById("renamed-zones").textContent)[reported] ?? reported;
  if ([...zones.options].some((option) => option.value === ownZone)) zones.value = ownZone;
}

// Offsets are compared, since the browser may not know the event's zone by its name.
const time = document.querySelector("time[data-offset]");
const deadline = time && new Date(time.dateTime);
if (deadline && -deadline.getTimezoneOffset() !== Number(time.dataset.offset)) {
  /** @type {Intl.DateTimeFormatOptions} */
  const style = { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
  const [language, shown] = [document.documentElement.lang, document.getElementById("own-time")];
  // The site's English puts the day before the month, and counts 24 hours.
  const when = deadline.toLocaleString(language === "en" ? "en-GB" : language, style);
  shown.textContent = shown.dataset.sentence.replace("{time}", when);
}
