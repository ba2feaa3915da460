/** Finds the browsers that the tests drive, and installs them if there are none. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { environment, fail, run, which } from "./toolchain.js";

/** Debian's packages where they can be installed without asking. Returns whether they were. */
function installSystemPackage(...names: string[]): boolean {
  if (process.getuid?.() !== 0 || !which("apt-get")) return false;
  run("apt-get", ["update", "-qq"]);
  run("apt-get", ["install", "-qq", "--yes", "--no-install-recommends", ...names]);
  return true;
}

export function findChromium(): string {
  const installed = () => process.env.CHROMIUM ?? which("chromium", "google-chrome", "chromium-browser");
  if (!installed() && !existsSync(chromium.executablePath()) && !installSystemPackage("chromium")) {
    run("playwright-core", ["install", "chromium"]);
  }
  return installed() ?? chromium.executablePath();
}

export function findFirefox(): string {
  const installed = () => process.env.FIREFOX ?? which("firefox-esr", "firefox");
  if (!installed()) installSystemPackage("firefox-esr");
  return installed() ?? join(environment("firefox", "scripts/environments/firefox.yml"), "bin", "firefox");
}

/** WebKitGTK's driver, and what it needs to run without a screen. */
export function requireWebKit(): void {
  const packages = ["webkit2gtk-driver", "xvfb", "xauth", "dbus-x11", "libgl1-mesa-dri", "libegl1", "libgles2"];
  if (["WebKitWebDriver", "xvfb-run", "xauth", "dbus-run-session"].every((program) => which(program))) return;
  if (!installSystemPackage(...packages)) fail(`Install these packages, or their like: ${packages.join(" ")}.`);
}
