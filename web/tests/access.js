// Signing in, share links and the settings.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { inspect, press, runRepro, scenario, sees, signedIn, visitor } from "./browser.js";
import { CRASH_SOURCE, TOKEN, api, origin, reduce } from "./service.js";

/** @param {import("./browser.js").Page} page */
async function issued(page) {
  await sees(page, "[data-issued]");
  return page.locator("[data-issued] input").inputValue();
}

await scenario(
  "signing in leads to the page that was asked for",
  async () => {
    const page = await visitor();
    await page.goto("/crashes?state=fixed");
    await page.getByLabel("Token").fill("wrong");
    await press(page, "Sign in");
    await sees(page, "#mistake", "not valid");
    await inspect(page, "sign-in");
    await page.getByLabel("Token").fill(TOKEN);
    await page.keyboard.press("Enter");
    await page.waitForURL("/crashes?state=fixed");
    const [{ httpOnly, sameSite }] = await page.context().cookies();
    assert.deepEqual([httpOnly, sameSite], [true, "Lax"]);
    await press(page, "Sign out");
    await sees(page, "h1", "Sign in");
  },
  /status of 401/,
);

await scenario(
  "a share link works while signed out, until it is revoked",
  async (page) => {
    const files = { "shared.c": `// See README.md.\n${CRASH_SOURCE}`, "README.md": "Private." };
    await page.goto((await reduce("clang-16 -c shared.c", files)).page);
    assert.deepEqual(await page.locator("#shared-files li").allInnerTexts(), ["shared.c"]);
    await sees(page, "#sharing", "Not shared: 1 other file");
    await page.getByLabel("Whom the link is for").fill("upstream");
    await press(page, "Make a link");
    const link = await issued(page);
    await sees(page, "#shares", "For upstream");
    await inspect(page, "sharing");

    const guest = await visitor();
    await guest.goto(link);
    await runRepro(guest);
    await press(guest, "Diff");
    await sees(guest, ".removed", "unneeded");
    await guest.getByLabel("Line of the original").fill("2");
    await press(guest, "Go to line");
    await sees(guest, "#target + div", "unneeded");
    await press(guest, "Bug report");
    await sees(guest, "#panel pre", "parser_crash");
    assert.equal(await guest.locator("form[data-api], main a:not([href*='share='])").count(), 0);
    await inspect(guest, "shared");

    await press(page, "Revoke");
    await sees(page, "#toast", "no longer works");
    assert(await page.locator("[data-issued]").isHidden());
    await guest.reload();
    await sees(guest, "h1", "revoked");
    await inspect(guest, "refusal");
  },
  /status of 404/,
);

await scenario(
  "a project gets a token, which sees only that project",
  async (page) => {
    await press(page, "Settings");
    await sees(page, ".worker", "gcc-12");
    await inspect(page, "workers");
    await press(page, "Projects");
    await page.getByLabel("New project").fill("gpu-team");
    await press(page, "Create");
    const row = page.locator(".project", { hasText: "gpu-team" });
    await row.getByLabel("Days to keep").fill("30");
    await row.getByRole("button", { name: "Save" }).click();
    await sees(page, "#toast", "Saved");
    const { retention_days, max_running } = await api("/api/v1/projects/gpu-team");
    assert.deepEqual([retention_days, max_running], [30, null]);
    await inspect(page, "projects");

    await row.getByRole("link", { name: "Its tokens" }).click();
    await page.getByLabel("New token").fill("dashboard");
    await page.getByLabel("Role").selectOption("read");
    await press(page, "Create");
    const reader = await signedIn(await issued(page));
    await sees(page, "#tokens li", "dashboard");
    await inspect(page, "tokens");
    await sees(reader, ".empty", "may only read");
    await press(reader, "Reductions");
    await sees(reader, ".empty", "No reductions");
    assert.equal((await reader.goto("/settings/tokens?project=default"))?.status(), 404);
    await press(page, "Revoke dashboard");
    await sees(page, ".empty", "No tokens");
    assert(await page.locator("[data-issued]").isHidden());
    assert.equal((await reader.goto("/"))?.status(), 401);

    await press(page, "CI");
    await sees(page, "pre", `PITH_URL: ${origin}`);
    await inspect(page, "ci");
    await press(page, "API");
    await page.locator("#post_reductions summary").click();
    await sees(page, "#post_reductions .fields-table div", /command\s+required/);
    const { paths } = await api("/api/v1/openapi.json");
    assert.equal(await page.locator(".method").count(), Object.values(paths).flatMap(Object.keys).length);
    await inspect(page, "api");
    await page.locator("#post_reductions").getByRole("link", { name: "ErrorBody" }).click();
    await sees(page, "#shape-ErrorBody", "Problem");
  },
  /status of 40[14]/,
);

await scenario("another site can neither read nor submit through a signed-in browser", async (page) => {
  const site = createServer((_, response) => response.end())
    .listen(0, "127.0.0.1")
    .unref();
  await once(site, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (site.address());
  // The cookie goes along, as only the port differs. The console of this window is that site's.
  const context = page.context();
  for (const event of ["console", "weberror", "request"]) context.removeAllListeners(event);
  const other = await context.newPage();
  await other.goto(`http://127.0.0.1:${port}`);
  const outcome = await other.evaluate(async (api) => {
    await fetch(`${api}/projects`, {
      method: "POST",
      body: '{"name":"forged"}',
      credentials: "include",
      mode: "no-cors",
    });
    return fetch(`${api}/me`, { credentials: "include" }).then(
      () => "read",
      () => "refused",
    );
  }, `${origin}/api/v1`);
  assert.equal(outcome, "refused");
  assert.doesNotMatch(JSON.stringify(await api("/api/v1/projects")), /forged/);
});
