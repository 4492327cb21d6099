// In-page actions and waits. Playwright's polling would add up to 500 ms to a measurement.

/** Resolves after the first frame with an element that matches `selector` and whose text matches `pattern`. */
export const waitForRender = (page, selector, pattern = /(?:)/) =>
  page.evaluate(
    ([selector, pattern]) =>
      new Promise((resolve, reject) => {
        const observer = new MutationObserver(check);
        function check() {
          const errorElement = document.querySelector('.notice.error, [role="alert"]');
          const isFound = [...document.querySelectorAll(selector)].some((element) =>
            pattern.test(element.textContent.trim()),
          );
          if (errorElement) reject(new Error(errorElement.textContent));
          else if (isFound) requestAnimationFrame(() => setTimeout(resolve));
          if (errorElement || isFound) observer.disconnect();
        }
        observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
        setTimeout(() => reject(new Error(`Timed out waiting for ${pattern} in "${selector}".`)), 15 * 60_000);
        check();
      }),
    [selector, pattern],
  );

export const clickButton = (page, label) =>
  page.evaluate(
    (label) =>
      [...document.querySelectorAll('button:enabled')].find((button) => label.test(button.textContent.trim())).click(),
    label,
  );

/** Runs in the page. Returns the milliseconds between frames. */
export async function timeScrollFrames({ frames, pixels }) {
  const main = document.querySelector('main');
  const times = [];
  for (let frame = 0; frame <= frames; frame++) {
    times.push(await new Promise(requestAnimationFrame));
    const atEnd = main.scrollTop + main.clientHeight >= main.scrollHeight - 1;
    main.scrollTo(0, atEnd ? 0 : main.scrollTop + pixels);
  }
  main.scrollTo(0, 0);
  return times.slice(1).map((time, index) => time - times[index]);
}

/** Runs in the page. Returns the milliseconds from `key` until the next essay's text, and its scores, render. */
export async function timeNextEssay(key) {
  const previousArticle = document.querySelector('article');
  const startTime = performance.now();
  window.dispatchEvent(new KeyboardEvent('keydown', { key }));
  async function timeUntil(isShown) {
    do await new Promise(requestAnimationFrame);
    while (!isShown());
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - startTime;
  }
  const isNew = () => ![previousArticle, null].includes(document.querySelector('article'));
  return Promise.all([timeUntil(isNew), timeUntil(() => isNew() && document.querySelector('.suggested'))]);
}

/** Runs in the page. Returns the milliseconds from a mark's key until the class's new scores are stored. */
export function timeRefit(key) {
  const startTime = performance.now();
  return new Promise((resolve) => {
    const stop = window.secondReader.onEvent(({ type }) => {
      if (type !== 'changed') return;
      stop();
      resolve(performance.now() - startTime);
    });
    window.dispatchEvent(new KeyboardEvent('keydown', { key }));
  });
}
