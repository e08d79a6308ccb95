import { text } from 'node:stream/consumers';
import { importLog } from '@knowtrace/tracker';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { cohort } from '../../../packages/tracker/test/support.js';
import { testWith } from '../../../test/support.js';
import { KEY, serve } from './support.js';

const browserTest = testWith('KNOWTRACE_CHROMIUM', "the path of Chromium's executable");
const MARKUP = '<img src=x onerror=alert(1)>';

/** Opens the page on a class whose weakest learner is named `MARKUP`, and notes all that goes amiss. */
async function openPage(viewport, fragment = '') {
  const catalogue = [{ item: 'q', concepts: ['fractions'], title: MARKUP, link: 'javascript:1' }];
  const { url, tracker } = await serve({}, { catalogue });
  await importLog(tracker.store, cohort);
  await tracker.record(
    Array(30).fill({ learner: MARKUP, item: MARKUP, concept: ['fractions', MARKUP], score: 0 }),
  );
  const browser = await chromium.launch({
    executablePath: process.env.KNOWTRACE_CHROMIUM,
    args: ['--disable-gpu', '--disable-quic'],
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport });
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => faults.push(dialog.message()));
  page.on('request', (request) => request.url().includes(url) || faults.push(request.url()));
  await page.goto(url + fragment);
  return { page, faults, tracker };
}

browserTest('a tutor finds who needs help by keyboard, and names stay text', async () => {
  const { page, faults, tracker } = await openPage({ width: 1280, height: 900 });
  await page.keyboard.type('wrong\n');
  await page.getByText('That key is not valid').waitFor();
  await page.getByLabel('Key').fill(KEY);
  await page.keyboard.press('Enter');
  await page.getByLabel('Concept').selectOption('fractions');
  const list = page.getByRole('region', { name: 'Who needs help first' });
  const { total, learners } = await tracker.atRisk('fractions');
  await list.getByText(`1–6 of ${total}`).waitFor();
  const names = () => list.getByRole('listitem').getByRole('button').allTextContents();
  expect(await names()).toEqual(learners.slice(0, 6).map(({ learner }) => learner));
  await list.getByRole('button', { name: 'Next' }).press('Enter');
  await list.getByText(`7–12 of ${total}`).waitFor();
  expect(await page.getByRole('row').count()).toBe(21);

  await page.getByLabel('Find a learner').pressSequentially('<IMG');
  await list.getByText('1–1 of 1').waitFor();
  for (let stop = 0; stop < 4; stop++) await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  const dialog = page.getByRole('dialog', { name: MARKUP });
  await dialog.getByRole('img', { name: /over 30 answers/ }).waitFor();
  expect(await dialog.locator('.exercises strong').textContent()).toBe(MARKUP);
  expect(await page.locator('img, a').count()).toBe(0);
  await page.keyboard.press('Escape');
  expect(await page.locator(':focus').textContent()).toBe(MARKUP);

  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download the list' }).press('Enter');
  const csv = await text(await (await download).createReadStream());
  expect(csv.trimEnd().split('\n')).toHaveLength(total + 1);
  expect(csv).toContain(MARKUP);
  expect(faults).toEqual([]);
});

browserTest('the page fits a phone, and takes its key out of the address', async () => {
  const { page, faults } = await openPage({ width: 360, height: 740 }, `/#key=${KEY}`);
  await page.getByRole('listitem').getByRole('button').first().click();
  await page.getByRole('heading', { name: 'Next exercises' }).waitFor();
  expect(page.url()).not.toContain(KEY);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(await page.getByRole('dialog').evaluate((d) => d.scrollWidth - d.clientWidth)).toBe(0);
  expect(faults).toEqual([]);
});
