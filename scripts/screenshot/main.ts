import { join } from 'node:path';
import { launchBrowser, openPage } from '../../tests/real/support/browser';
import { midFlight } from '../../tests/support/mid-flight';
import { checkout } from '../../tests/support/scratch';

async function main() {
  const project = await midFlight();
  const { path } = await project.run('hud');
  const browser = await launchBrowser();
  const { page } = await openPage(browser, join(project.dir, path), { width: 1200, deviceScaleFactor: 1.5 });
  const { y, height } = await page.locator('#attention').boundingBox();
  const clip = { x: 0, y: 0, width: 1200, height: y + height + 12 };
  await page.screenshot({ path: join(checkout, 'docs', 'images', 'hud.png'), clip, fullPage: true });
  await browser.close();
}

main();
