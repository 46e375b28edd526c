// After signing out, takes every roster and game off this device. Then it ends the cookie that asked for that.

if (document.cookie.split("; ").includes("signed_out=yes")) {
  // biome-ignore lint/suspicious/noDocumentCookie: Safari 16.4 has no cookieStore.
  document.cookie = "signed_out=; max-age=0; path=/";
  // Setting something tells a play page in another tab, even if the browser has cleared storage already.
  localStorage.setItem("play:", "");
  for (const key of Object.keys(localStorage)) if (key.startsWith("play:")) localStorage.removeItem(key);
  // The page that says "No connection" stays, with its files.
  window.caches?.open("play").then(async (cache) => {
    const ownPath = /^\/(rosters|shared|events|campaigns)\//;
    const own = (await cache.keys()).filter(({ url }) => ownPath.test(new URL(url).pathname));
    for (const request of own) cache.delete(request, { ignoreVary: true });
  });
}
