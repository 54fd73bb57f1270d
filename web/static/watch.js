// Keeps a reduction's page current by swapping in what the server renders.

const REFRESH_SECONDS = 0.3;
const RETRY_MILLISECONDS = 2000;

/** @param {Element} shown */
async function refresh(shown) {
  // The server answers early if the reduction ends.
  const response = await fetch(`${location.pathname}?wait=${REFRESH_SECONDS}`);
  if (response.status >= 500) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [current, next] = [shown.closest("main"), page.querySelector("main")];
  if (!current || !next) throw new Error("not a page of Pith");
  document.title = page.title;
  if (!current.isEqualNode(next)) current.replaceWith(next);
}

for (let live; (live = document.querySelector("[data-live]")); ) {
  await refresh(live).catch(() => new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS)));
}
