// The system's Chromium, for the tests and the benchmark.

import { execSync } from "node:child_process";
import { chromium } from "playwright-core";

export function launch() {
  const executablePath = execSync("command -v chromium", { encoding: "utf8" }).trim();
  // Its sandbox refuses to start as root.
  return chromium.launch({ executablePath, chromiumSandbox: process.getuid?.() !== 0 });
}
