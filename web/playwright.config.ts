import { execFileSync } from "node:child_process";

import { defineConfig } from "@playwright/test";

const chromium = execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" }).trim();

export default defineConfig({
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  reporter: "list",
  use: { launchOptions: { executablePath: chromium }, viewport: { width: 1200, height: 900 }, actionTimeout: 60_000 },
});
