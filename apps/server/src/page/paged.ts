import { button, h, latestOnly } from './dom.js';

interface Paging<Result> {
  readonly body: HTMLElement;
  readonly length: number;
  load(page: { offset: number; limit: number }): Promise<Result>;
  render(result: Result): Node;
  onError(error: unknown): void;
}

/** Shows one page of a long list at a time, and gives the function that goes back to the first. */
export function paged<Result extends { total: number }>(paging: Paging<Result>) {
  const { body, length } = paging;
  const showLatest = latestOnly();
  let [offset, total] = [0, 0];
  const turn = (to: number) => {
    if (to >= 0 && to < total) go(to).catch(paging.onError);
  };
  // The buttons outlive each page and are never disabled outright, so they keep the keyboard's focus.
  const previous = button('Previous', '', () => turn(offset - length));
  const next = button('Next', '', () => turn(offset + length));
  const place = h('span', { class: 'muted', 'aria-live': 'polite' });
  const content = h('div', { class: 'content' });
  body.replaceChildren(content, h('div', { class: 'pager' }, place, previous, next));

  function go(to: number): Promise<void> {
    body.ariaBusy = 'true';
    return showLatest(paging.load({ offset: to, limit: length }), (result) => {
      [offset, total] = [to, result.total];
      const [first, last, all] = [to + 1, Math.min(to + length, total), total].map((number) =>
        number.toLocaleString('en'),
      );
      place.textContent = total > 0 ? `${first}–${last} of ${all}` : 'No learner matches.';
      previous.ariaDisabled = String(to === 0);
      next.ariaDisabled = String(to + length >= total);
      content.replaceChildren(total > 0 ? paging.render(result) : '');
      body.ariaBusy = 'false';
    });
  }
  return () => go(0);
}
