// A reduction's page once it has ended: its chart, the folds of its diff, and the extras that come later.

import { reach } from "./api.js";
import { drawChart } from "./chart.js";
import { Trouble, on, pause } from "./dom.js";
import { load, refresh, whenShown } from "./page.js";

const RETRY_MILLISECONDS = 1000;

whenShown(() => {
  const { before, points } = document.getElementById("progress")?.dataset ?? {};
  if (points && document.querySelector("#chart:empty")) drawChart(Number(before), JSON.parse(points));
});

let isWaiting = false;

whenShown(async () => {
  if (isWaiting) return;
  isWaiting = true;
  for (let address; (address = document.getElementById("awaited")?.dataset.address);) {
    try {
      await reach(address);
      // The user may have opened folds.
      const isDiff = new URL(location.href).searchParams.get("tab") === "diff";
      await refresh(["awaited", "last-pass", "tabs", ...(isDiff ? [] : ["panel"])]);
    } catch (error) {
      if (!(error instanceof Trouble)) throw error;
    }
    await pause(RETRY_MILLISECONDS);
  }
  isWaiting = false;
});

on("click", "[data-unfold]", async (button) => {
  const fold = button.parentElement;
  const address = new URL(fold?.parentElement?.dataset.folds ?? "", location.href);
  for (const end of ["start", "end"]) address.searchParams.set(end, fold?.dataset[end] ?? "");
  address.searchParams.set("last", String(button.dataset.unfold === "last"));
  const { ok, page } = await load(address.href);
  if (!ok) throw new Trouble("These lines cannot be loaded. Reload the page.");
  const opened = page.querySelector("div:not(.fold)");
  fold?.replaceWith(...page.body.children);
  if (!(opened instanceof HTMLElement)) return;
  opened.tabIndex = -1;
  opened.focus({ preventScroll: true });
});
