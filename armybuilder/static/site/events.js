// The browser knows its time zone. Without this script an organiser picks one, and players read the event's own.

const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const style = { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };

const zones = document.querySelector("select[name=time_zone]");
if (zones && !zones.value && [...zones.options].some((option) => option.value === ownZone)) zones.value = ownZone;

const deadline = document.querySelector("time[data-zone]");
if (deadline) {
  const shownIn = (timeZone) => new Date(deadline.dateTime).toLocaleString("en-GB", { ...style, timeZone });
  if (shownIn(ownZone) !== shownIn(deadline.dataset.zone)) {
    document.getElementById("own-time").textContent = `Your time: ${shownIn(ownZone)}.`;
  }
}
