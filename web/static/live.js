// Follows a reduction that has not ended. Events carry the figures; all else comes from the server's page.

import { drawChart } from "./chart.js";
import { Trouble, byId, find, grouped, pause } from "./dom.js";
import { drawOverviews, melt } from "./melt.js";
import { load, swap } from "./page.js";

const RETRY_MILLISECONDS = 1000;
/** No event tells that time has passed, and a job that is stuck sends none. */
const RENEW_MILLISECONDS = 5000;

/** @type {import("./chart.js").Point[]} */
let points = [];
let [isStale, isRenewing] = [false, false];
/** @type {EventSource | undefined} */
let stream;

const address = (page = document) => page.getElementById("head")?.dataset.events;

/** @type {Record<string, (data: any) => void>} */
const handlers = {
  queue({ place }) {
    find("#place b", HTMLElement).textContent = grouped(place);
  },
  state({ state }) {
    // The stream ends here, which is no lost connection.
    if (state !== "queued" && state !== "running") stream?.close();
    renew();
  },
  stopping: renew,
  signature({ original }) {
    byId("progress").dataset.before = original.tokens;
    byId("before").textContent = byId("tokens").textContent = grouped(original.tokens);
    byId("figures").hidden = false;
    renew();
  },
  progress(point) {
    // A replay, or another worker's attempt, starts at an earlier time.
    points = [...points.filter(({ seconds }) => seconds < point.seconds), point];
    points = points.filter(({ tokens }, at) => at === points.length - 1 || tokens !== points[at - 1]?.tokens);
    if (point.phase !== byId("phase").dataset.phase) renew();
    byId("tokens").textContent = grouped(point.tokens);
    byId("runs").textContent = grouped(point.runs);
    byId("seconds").textContent = point.seconds.toFixed(1);
    byId("rate").textContent = grouped(point.seconds && point.runs / point.seconds);
    drawChart(Number(byId("progress").dataset.before), points);
  },
  best: renew,
};

function follow() {
  const events = address();
  stream?.close();
  if (!events || document.hidden) return;
  const source = (stream = new EventSource(events));
  for (const [name, handle] of Object.entries(handlers)) {
    source.addEventListener(name, (event) => address() && handle(JSON.parse(event.data)));
  }
  source.addEventListener("open", () => address() && (byId("offline").hidden = true));
  // A browser gives up for good on a proxy's error, so this does the retrying.
  source.addEventListener("error", async () => {
    source.close();
    if (address()) byId("offline").hidden = false;
    await pause(RETRY_MILLISECONDS);
    await renew();
    follow();
  });
}

/** Many calls at once make one request, and one more after it. */
async function renew() {
  isStale = true;
  if (isRenewing) return;
  for (isRenewing = true; isStale && address();) {
    isStale = false;
    try {
      const { page } = await load(location.href);
      await melt(page);
      const sharing = document.getElementById("sharing") ? ["sharing"] : [];
      const parts = ["head", "notices", "phase", "place", "worker", "sources", "more", ...sharing];
      swap(page, address(page) ? parts : ["main"]);
      if (address()) drawOverviews();
    } catch (error) {
      if (!(error instanceof Trouble)) throw error;
      isStale = true;
      await pause(RETRY_MILLISECONDS);
    }
  }
  isRenewing = false;
  if (!address()) stream?.close();
}

// A browser has only six connections to a host, so a hidden tab gives its own back.
document.addEventListener("visibilitychange", follow);
setInterval(() => document.hidden || renew(), RENEW_MILLISECONDS);
follow();
if (address()) drawOverviews();
