export const LONGEST_WAIT = 500; // a frame that is out of sight is never painted

/** @type {Promise<void>} */
export const firstPaint = new Promise((done) => {
  setTimeout(done, document.hidden ? 0 : LONGEST_WAIT);
  const observer = new PerformanceObserver((list) => list.getEntriesByName("first-contentful-paint").length && done());
  observer.observe({ type: "paint", buffered: true });
});
