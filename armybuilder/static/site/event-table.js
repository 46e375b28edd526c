// While an event's lists are being checked by new terms, its table fills in by itself.

const EVERY_MS = 2500;

async function refresh() {
  const response = await fetch(location.pathname).catch(() => null);
  if (!response?.ok) return;
  const page = Object.assign(document.createElement("template"), { innerHTML: await response.text() });
  const fresh = page.content.getElementById("lists");
  if (!fresh) return location.reload();
  const lists = document.getElementById("lists");
  const focused = [...lists.querySelectorAll("a")].find((link) => link === document.activeElement)?.href;
  lists.replaceWith(fresh);
  [...fresh.querySelectorAll("a")].find((link) => link.href === focused)?.focus({ preventScroll: true });
}

while (document.getElementById("waiting")) {
  await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
  if (!document.hidden) await refresh();
}
