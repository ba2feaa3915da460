import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { findFirefox } from "../../scripts/browsers.js";
import { temporaryProject } from "./project.js";

/** A profile whose browser talks to nothing but the loopback address. */
function firefoxProfile() {
  const { cwd: profile } = temporaryProject();
  const settings = {
    "network.dns.disabled": true,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
  };
  const lines = Object.entries(settings).map(([name, value]) => `user_pref("${name}", ${value});\n`);
  writeFileSync(join(profile, "user.js"), lines.join(""));
  return profile;
}

/** Keeps `url` open in Firefox, with no driver, until the page has sent its `report`. */
export async function inFirefox(t, url, report) {
  const flags = ["--headless", "--no-remote", "--profile", firefoxProfile(), url];
  const firefox = spawn(findFirefox(), flags, { stdio: "ignore", signal: t.signal });
  const result = await report;
  firefox.kill();
  await once(firefox, "exit");
  return result;
}
