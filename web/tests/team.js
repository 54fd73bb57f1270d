// The owner at work in another project, and its webhook.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { inspect, press, scenario, sees } from "./browser.js";
import { CRASH_SOURCE } from "./service.js";

await scenario("the owner sets up a project, whose webhook hears of its first crash", async (page) => {
  const receiver = createServer((_, response) => response.end())
    .listen(0, "127.0.0.1")
    .unref();
  await once(receiver, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (receiver.address());
  await press(page, "default");
  await page.getByLabel("New project").fill("hooked");
  await press(page, "Create");
  await press(page, "Open hooked");
  await sees(page, ".who", "hooked");
  await press(page, "Settings");
  await press(page, "Webhooks");
  await page.getByLabel("New webhook").fill(`http://127.0.0.1:${port}`);
  await press(page, "Add");
  await sees(page, "[data-issued]");
  await press(page, "Send a test");
  await sees(page, "#webhooks .badge", "delivered");
  await inspect(page, "webhooks");

  const heard = once(receiver, "request");
  await press(page, "New");
  await page.getByLabel("Source").fill(CRASH_SOURCE);
  await page.locator("#command").fill("clang-16 -c hooked.c");
  await press(page, "Reduce");
  await sees(page, "#head .state", "done");
  assert.match(await page.locator(".who").innerText(), /hooked/);
  assert.match((await heard)[0].headers["pith-signature"], /^sha256=/);

  await press(page, "hooked");
  await press(page, "Delete hooked");
  await sees(page, ".who", "default");
});
