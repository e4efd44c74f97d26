// The system's Chromium, driven by our pinned playwright-core.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import '../../support/scratch';

const tool = (name: string) => require(join(process.env.PAN_TEST_BROWSER_TOOLS, 'node_modules', name));

export function launchBrowser() {
  const executablePath = process.env.PAN_TEST_CHROMIUM;
  assert.ok(executablePath, 'Install Chromium, or name it in PAN_TEST_CHROMIUM.');
  return tool('playwright-core').chromium.launch({ executablePath, timeout: 120_000 });
}

/** Opens a file, and keeps whatever the page complains of or asks for. */
export async function openPage(browser, file: string, { width = 1280, height = 800, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width, height }, ...options });
  const [url, complaints, requests] = [pathToFileURL(file).href, [], []];
  page.setDefaultTimeout(120_000);
  page.on(
    'console',
    (message) => ['error', 'warning'].includes(message.type()) && complaints.push(message.text()),
  );
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('request', (request) => !request.url().startsWith(url) && requests.push(request.url()));
  await page.goto(url);
  return { page, complaints, requests };
}

/** What axe-core finds serious or critical. */
export async function accessibilityFaults(page): Promise<string[]> {
  await page.evaluate(tool('axe-core').source);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}
