import {
  facts,
  figure,
  formatFixed,
  formatPercent,
  formatSigned,
  html,
  renderReport,
  table,
} from '@knowtrace/report';
import { expect, test } from 'vitest';

const NAME = `<img src=x onerror="alert('&')">`;

test('a template escapes text, and keeps nested markup', () => {
  expect(html`<p title="${'"a"'}">${['<', html`<b>${1}</b>`, false, undefined]}</p>`.markup).toBe(
    '<p title="&#34;a&#34;">&#60;<b>1</b></p>',
  );
});

test("users' names stay text in every part of a page", async () => {
  const chart = await figure(
    {
      data: { values: [{ name: NAME, value: 1 }] },
      mark: 'bar',
      encoding: {
        y: { field: 'name', title: NAME },
        x: { field: 'value', type: 'quantitative' },
        color: { field: 'name' },
      },
    },
    NAME,
  );
  const body = [
    chart,
    facts([{ label: NAME, value: NAME }]),
    table({ caption: NAME, head: [NAME], rows: [[NAME], [{ content: NAME, tone: 'bad' }]] }),
  ];
  const page = renderReport({
    title: NAME,
    subtitle: NAME,
    headline: NAME,
    details: [NAME],
    sections: [{ title: NAME, body }],
  });
  expect(chart.markup).toMatch(/<svg.*&lt;img/);
  expect(page).not.toContain('<img');
  expect(page).not.toContain('<script');
});

test('figures that are not defined show as a dash, and zero has no sign', () => {
  expect([formatFixed(Number.NaN), formatFixed(-0.0001), formatFixed(-0.25, 2)]).toEqual([
    '–',
    '0.000',
    '−0.25',
  ]);
  expect([formatSigned(0.0123), formatPercent(0.255, 1)]).toEqual(['+0.012', '25.5%']);
});
