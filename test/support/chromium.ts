/** The system's Chromium, in its build without windows, which takes much less CPU time than the whole browser. */
import { onTestFinished } from "vitest";
import { findProgram } from "../../src/arena/process/find-program.js";
import { hasProgram } from "./programs.js";

const PROGRAM = "chromium-headless-shell";

export const hasChromium = hasProgram(PROGRAM, PROGRAM);

/** A browser that is closed when the current test ends. */
export async function launchChromium() {
  // Playwright is slow to load, and is not needed where these tests skip.
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({ executablePath: findProgram(PROGRAM) });
  onTestFinished(() => browser.close());
  return browser;
}
