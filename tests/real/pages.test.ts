import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { panTools } from '../support/built';
import { midFlight } from '../support/mid-flight';
import { hostileProject, markupIn } from '../support/pages';
import { projectWith } from '../support/project';
import { accessibilityFaults, launchBrowser, openPage } from './support/browser';

let browser, tally;
before(async () => ([browser, tally] = await Promise.all([launchBrowser(), midFlight()])));
after(() => browser.close());

const hundredPhases = () =>
  projectWith({
    phases: Array.from({ length: 100 }, (_, index) => ({ name: `Batch ${index + 1}`, complete: index < 40 })),
  });

async function open(project, verb: string) {
  const { path } = await project.run(verb);
  return openPage(browser, join(project.dir, path));
}

const PAGES = [
  ['the HUD in mid-flight', () => tally, 'hud'],
  ["a phase's report", () => tally, 'report phase 4'],
  ['the timeline', () => tally, 'report index'],
  ['the HUD of a new project', projectWith, 'hud'],
  ['the HUD of 100 phases', hundredPhases, 'hud'],
  ['a HUD full of markup', hostileProject, 'hud'],
  ['a bundle full of markup', hostileProject, 'report index --bundle'],
] as const;

for (const [name, makeProject, verb] of PAGES) {
  test(`${name} is quiet, fits a phone and is accessible, in light and dark`, async () => {
    const { page, complaints, requests } = await open(await makeProject(), verb);
    const backgrounds = new Set();

    for (const [colorScheme, width] of [
      ['light', 1280],
      ['dark', 375],
    ]) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      assert.deepEqual(await accessibilityFaults(page), [], colorScheme as string);
      backgrounds.add(await page.evaluate('getComputedStyle(document.body).backgroundColor'));
    }
    await page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))");

    assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 375);
    assert.equal(backgrounds.size, 2);
    assert.equal(await page.locator('img, script').count(), 0);
    if (makeProject === hostileProject)
      assert.equal(await page.locator('h1').innerText(), markupIn('project'));
    assert.deepEqual([complaints, requests], [[], []]);
    await page.close();
  });
}

test('the four answers are above the fold, on a laptop and on a phone', async () => {
  const { page } = await open(tally, 'hud');

  for (const viewport of [
    { width: 1280, height: 650 },
    { width: 375, height: 667 },
  ]) {
    await page.setViewportSize(viewport);
    for (const id of ['progress', 'blocked', 'cost', 'next']) {
      const { y, height } = await page.locator(`#${id}`).boundingBox();
      assert.ok(
        y + height <= viewport.height,
        `${id} ends at ${y + height} in a window ${viewport.width} wide`,
      );
    }
  }
  await page.close();
});

test('the keyboard reaches every link and fold, shows where it is, and works them', async () => {
  const { page } = await open(tally, 'hud');
  const stops = await page.evaluate(
    "(window.stops = [...document.querySelectorAll('a, summary, [tabindex]')].filter((stop) => stop.checkVisibility() && stop.getClientRects().length)).length",
  );

  for (let stop = 0; stop < stops; stop++) {
    await page.keyboard.press('Tab');
    assert.deepEqual(
      await page.evaluate(
        '[stops.indexOf(document.activeElement), getComputedStyle(document.activeElement).outlineStyle]',
      ),
      [stop, 'solid'],
    );
  }
  await page.locator('#commits summary').press('Enter');
  await page.locator('.wide a').nth(4).press('Enter');

  assert.equal(await page.locator('#commits details[open]').count(), 1);
  assert.match(await page.locator('tr:target').innerText(), /^5\. Settle up/);
  await page.close();
});

test('with --watch an open page follows the project, and stops saying "Live" after Ctrl-C', async (t) => {
  const project = projectWith();
  const watcher = spawn(process.execPath, [panTools, 'hud', '--watch'], {
    cwd: project.dir,
    env: project.env,
  });
  t.after(() => watcher.kill());
  await once(watcher.stderr, 'data');
  const { page, complaints, requests } = await openPage(browser, join(project.dir, '.planning', 'hud.html'));
  const live = page.getByText('Live', { exact: true });
  await live.waitFor();

  await project.run('state add-blocker --text "The mill is closed"');
  await page.locator('#blocked', { hasText: 'The mill is closed' }).waitFor();
  watcher.kill('SIGINT');
  await live.waitFor({ state: 'detached' });

  assert.doesNotMatch(project.read('hud.html'), /<script/);
  assert.deepEqual([complaints, requests], [[], []]);
  await page.close();
});
